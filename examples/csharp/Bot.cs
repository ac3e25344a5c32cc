// A starter bot. Make it the Program.cs of `dotnet new console`, and in the mailbox's folder: dotnet run [TEAM]

string team = args.Length > 0 ? args[0] : "CSharp";
string name = team; // Two copies in one folder need a file name each.
for (int copy = 2; !Reserve(name); copy++) name = $"{team}-{copy}";
string requestPath = $"in/{name}.in", replyPath = $"out/{name}.out";
var seed = Environment.GetEnvironmentVariable("BATTLESHIP_SEED"); // so that a game can be played again
var dice = seed == null ? new Random() : new Random(int.Parse(seed));

var reply = Ask($"HANDSHAKE={team}");
if (reply["STATUS"] == "REJECTED")
{
    Console.Error.WriteLine(reply["DETAIL"]);
    Environment.Exit(1);
}
string token = $"TOKEN={reply["TOKEN"]}\n";
string scope = reply["SCOPE"]; // the last cell, like J-10

List<Cell> fresh = new(), hits = new();
for (char column = 'A'; column <= scope[0]; column++)
{
    for (int row = 1; row <= int.Parse(scope[2..]); row++) fresh.Add(new Cell(column, row));
}

Ask(token + "PLACEFLEET=RANDOM");
reply = Ask(token + "WAIT");
while (!reply.ContainsKey("RESULT"))
{
    Cell cell = Choose();
    fresh.Remove(cell);
    reply = Ask($"{token}ATTACK={cell.Column}{cell.Row}");
    if (reply["STATUS"] == "REJECTED") throw new InvalidOperationException(reply["DETAIL"]);
    if (reply["MESSAGE"] == "DAMAGED") hits.Add(cell);
}
Console.WriteLine(reply["RESULT"]);

// Fires next to a hit if it can, and anywhere otherwise. Make this better!
Cell Choose()
{
    var near = fresh.Where(a => hits.Any(b => Math.Abs(a.Column - b.Column) + Math.Abs(a.Row - b.Row) == 1)).ToList();
    var choices = near.Count > 0 ? near : fresh;
    return choices[dice.Next(choices.Count)];
}

// Reserves a file name until this program ends, however it ends. False if another copy has it.
static bool Reserve(string name)
{
    Directory.CreateDirectory("out");
    string path = $"out/.{name}.lock";
    try
    {
        var file = File.Open(path, FileMode.OpenOrCreate, FileAccess.Write, FileShare.None);
        AppDomain.CurrentDomain.ProcessExit += (_, _) => file.Dispose(); // kept, or the lock would end
        return true;
    }
    catch (Exception error) when (error is IOException or UnauthorizedAccessException) { return !File.Exists(path); }
}

// Sends one request, and waits for its reply.
Dictionary<string, string> Ask(string request)
{
    Directory.CreateDirectory("in");
    Patiently(() => File.Delete(replyPath));
    File.WriteAllText(requestPath, request + "\n");
    for (int tries = 0; !File.Exists(replyPath); tries++)
    {
        Thread.Sleep(tries < 100 ? 1 : 20);
        if (tries == 200 && File.Exists(requestPath))
        {
            Console.Error.WriteLine("No server answers. Run `battleship serve --opponent hunter` or `connect` in this folder.");
        }
    }
    string[] lines = Array.Empty<string>();
    Patiently(() => lines = File.ReadAllLines(replyPath));
    Patiently(() => File.Delete(replyPath));
    return lines.Select(line => line.Split('=', 2)).Where(pair => pair.Length == 2).ToDictionary(p => p[0], p => p[1]);
}

// On Windows a step fails while another program has the file open, so it tries again.
static void Patiently(Action step)
{
    while (true)
    {
        try { step(); return; }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException) { Thread.Sleep(1); }
    }
}

record Cell(char Column, int Row);
