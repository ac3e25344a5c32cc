// A starter bot. Run it in the mailbox's folder: node bot.mjs [TEAM]

import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import process, { argv, env } from "node:process";
import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {{ column: number, row: number }} Cell Both count from 1. */

const team = argv[2] ?? "JavaScript";
let name = team; // Two copies in one folder need a file name each.
for (let copy = 2; !reserve(name); copy++) name = `${team}-${copy}`;
const requestPath = `in/${name}.in`;
const replyPath = `out/${name}.out`;
let seed = Number(env.BATTLESHIP_SEED ?? Date.now()) >>> 0; // so that a game can be played again

/** Like Math.random, which takes no seed. */
function random() {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}

/**
 * Fires next to a hit if it can, and anywhere otherwise. Make this better!
 * @param {Cell[]} fresh
 * @param {Cell[]} hits
 * @returns {Cell}
 */
function choose(fresh, hits) {
  const near = fresh.filter((a) => hits.some((b) => Math.abs(a.column - b.column) + Math.abs(a.row - b.row) === 1));
  const choices = near.length > 0 ? near : fresh;
  return choices[Math.floor(random() * choices.length)];
}

/**
 * Reserves a file name until this program ends, however it ends. False if another copy has it.
 * Node cannot lock a file, so the name belongs to the first process in this list that still runs.
 * @param {string} name
 */
function reserve(name) {
  const list = `out/.${name}.pids`;
  const owner = () => readFileSync(list, { encoding: "utf8", flag: "a+" }).match(/\d+/g)?.map(Number).find(isRunning);
  mkdirSync("out", { recursive: true });
  if (!owner()) appendFileSync(list, `${process.pid}\n`);
  if (owner() !== process.pid) return false;
  process.on("exit", () => rmSync(list, { force: true }));
  return true;
}

/** @param {number} pid */
function isRunning(pid) {
  try {
    return process.kill(pid, 0); // signal 0 only asks
  } catch {
    return false;
  }
}

/**
 * Repeats a step until it works. A reply may not be there yet, and Windows may hold any file for a moment.
 * @template T
 * @param {() => T} step
 * @returns {Promise<T>}
 */
async function patiently(step) {
  for (let tries = 0; ; tries++) {
    try {
      return step();
    } catch {
      await sleep(tries < 100 ? 1 : 20);
    }
    if (tries === 200 && existsSync(requestPath)) {
      console.error("No server answers. Run `battleship serve --opponent hunter` or `connect` in this folder.");
    }
  }
}

/**
 * Sends one request, and waits for its reply.
 * @param {string} request
 * @returns {Promise<Record<string, string>>}
 */
async function ask(request) {
  await patiently(() => rmSync(replyPath, { force: true }));
  mkdirSync("in", { recursive: true });
  writeFileSync(requestPath, `${request}\n`);
  const text = await patiently(() => readFileSync(replyPath, "utf8"));
  await patiently(() => rmSync(replyPath, { force: true }));
  return Object.fromEntries([...text.matchAll(/^(\w+)=(.*)$/gm)].map(([, key, value]) => [key, value]));
}

let reply = await ask(`HANDSHAKE=${team}`);
if (reply.STATUS === "REJECTED") {
  console.error(reply.DETAIL);
  process.exit(1);
}
const token = `TOKEN=${reply.TOKEN}\n`;
const [lastColumn, rows] = reply.SCOPE.split("-"); // the last cell, like J-10

/** @type {Cell[]} */
const fresh = [];
/** @type {Cell[]} */
const hits = [];
for (let column = 1; column <= lastColumn.charCodeAt(0) - 64; column++) {
  for (let row = 1; row <= Number(rows); row++) fresh.push({ column, row });
}

await ask(`${token}PLACEFLEET=RANDOM`);
reply = await ask(`${token}WAIT`);
while (!reply.RESULT) {
  const cell = choose(fresh, hits);
  fresh.splice(fresh.indexOf(cell), 1);
  reply = await ask(`${token}ATTACK=${String.fromCharCode(64 + cell.column)}${cell.row}`);
  if (reply.STATUS === "REJECTED") throw new Error(reply.DETAIL);
  if (reply.MESSAGE === "DAMAGED") hits.push(cell);
}
console.log(reply.RESULT);
