static void play() throws Exception {
    var reply = java.nio.file.Path.of("out/j.out");
    String token = "";
    for (String request : new String[] {"HANDSHAKE=j", "PLACEFLEET=RANDOM", "SURRENDER"}) {
        java.nio.file.Files.writeString(java.nio.file.Path.of("in/j.in"), token + request + "\n");
        while (!java.nio.file.Files.exists(reply)) Thread.sleep(1);
        if (token.isEmpty()) token = java.nio.file.Files.readAllLines(reply).get(2) + "\n";
        java.nio.file.Files.delete(reply);
    }
}
