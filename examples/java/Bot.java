// A starter bot. Run it in the mailbox's folder: java Bot.java [TEAM]

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

public class Bot {
    static FileLock lock; // kept, or the lock would end

    record Cell(char column, int row) {
        boolean touches(Cell other) {
            return Math.abs(column - other.column) + Math.abs(row - other.row) == 1;
        }
    }

    /** Fires next to a hit if it can, and at the first fresh cell otherwise. Make this better! */
    static Cell choose(List<Cell> fresh, List<Cell> hits) {
        for (Cell cell : fresh) {
            if (hits.stream().anyMatch(cell::touches)) return cell;
        }
        return fresh.get(0);
    }

    /** Reserves a file name until this program ends, however it ends. False if another copy has it. */
    static boolean reserve(String name) throws IOException {
        Path path = Files.createDirectories(Path.of("out")).resolve("." + name + ".lock");
        try {
            lock = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE).tryLock();
            return lock != null;
        } catch (IOException noLocks) { // where nothing can be locked, it plays all the same
            return true;
        }
    }

    /** Sends one request, and waits for its reply. */
    static Map<String, String> ask(String name, String request) throws IOException, InterruptedException {
        Path requestPath = Path.of("in", name + ".in"), replyPath = Path.of("out", name + ".out");
        delete(replyPath);
        Files.createDirectories(requestPath.getParent());
        Files.writeString(requestPath, request + "\n");
        List<String> lines = null;
        for (int tries = 0; lines == null; tries++) {
            try {
                lines = Files.readAllLines(replyPath);
            } catch (IOException notYet) { // not there yet, or Windows still holds it
                Thread.sleep(tries < 100 ? 1 : 20);
            }
            if (tries == 200 && Files.exists(requestPath)) {
                System.err.println("No server answers. Run `battleship serve --opponent hunter` or `connect` in this folder.");
            }
        }
        delete(replyPath);
        Map<String, String> reply = new HashMap<>();
        for (String line : lines) {
            String[] parts = line.split("=", 2);
            if (parts.length == 2) reply.put(parts[0], parts[1]);
        }
        return reply;
    }

    /** On Windows this fails while another program has the file open, so it tries again. */
    static void delete(Path path) throws InterruptedException {
        while (!path.toFile().delete() && Files.exists(path)) Thread.sleep(1);
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        String team = arguments.length > 0 ? arguments[0] : "Java";
        String name = team; // Two copies in one folder need a file name each.
        for (int copy = 2; !reserve(name); copy++) name = team + "-" + copy;

        Map<String, String> reply = ask(name, "HANDSHAKE=" + team);
        if (reply.get("STATUS").equals("REJECTED")) {
            System.err.println(reply.get("DETAIL"));
            System.exit(1);
        }
        String token = "TOKEN=" + reply.get("TOKEN") + "\n";
        String scope = reply.get("SCOPE"); // the last cell, like J-10

        List<Cell> fresh = new ArrayList<>(), hits = new ArrayList<>();
        for (char column = 'A'; column <= scope.charAt(0); column++) {
            for (int row = 1; row <= Integer.parseInt(scope.substring(2)); row++) fresh.add(new Cell(column, row));
        }
        String seed = System.getenv("BATTLESHIP_SEED"); // so that a game can be played again
        Collections.shuffle(fresh, seed == null ? new Random() : new Random(Long.parseLong(seed)));

        ask(name, token + "PLACEFLEET=RANDOM");
        reply = ask(name, token + "WAIT");
        while (!reply.containsKey("RESULT")) {
            Cell cell = choose(fresh, hits);
            fresh.remove(cell);
            reply = ask(name, token + "ATTACK=" + cell.column() + cell.row());
            if (reply.get("STATUS").equals("REJECTED")) throw new IllegalStateException(reply.get("DETAIL"));
            if (reply.get("MESSAGE").equals("DAMAGED")) hits.add(cell);
        }
        System.out.println(reply.get("RESULT"));
    }
}
