import os, time
def ask(text):
    with open("in/a.in", "w") as file: file.write(text + "\n")
    while not os.path.exists("out/a.out"): time.sleep(0.001)
    with open("out/a.out") as file: reply = file.read()
    os.remove("out/a.out")
    return reply
token = ask("HANDSHAKE=caro").split("\n")[2] + "\n"
ask(token + "PLACEFLEET=RANDOM")
for cell in "A3 B2 B1 A2 C3 C2 A1 C1 B3".split():
    if "RESULT" in ask(token + "ATTACK=" + cell): break
else: ask(token + "WAIT")
