static void Play() {
    string token = "";
    foreach (string request in new[] {"HANDSHAKE=s", "PLACEFLEET=RANDOM", "SURRENDER"}) {
        System.IO.File.WriteAllText("in/s.in", token + request + "\n");
        while (!System.IO.File.Exists("out/s.out")) System.Threading.Thread.Sleep(1);
        if (token == "") token = System.IO.File.ReadAllLines("out/s.out")[2] + "\n";
        System.IO.File.Delete("out/s.out");
    }
}
