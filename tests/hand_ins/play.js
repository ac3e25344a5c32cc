function play() {
  const fs = require("fs");
  let token = "";
  for (const request of ["HANDSHAKE=n", "PLACEFLEET=RANDOM", "SURRENDER"]) {
    fs.writeFileSync("in/n.in", token + request + "\n");
    while (!fs.existsSync("out/n.out"));
    token ||= fs.readFileSync("out/n.out", "utf8").split("\n")[2] + "\n";
    fs.unlinkSync("out/n.out");
  }
}
