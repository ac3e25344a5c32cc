def play():
    import os, time
    token = ""
    for request in ["HANDSHAKE=p", "PLACEFLEET=RANDOM", "SURRENDER"]:
        with open("in/p.in", "w") as file: file.write(token + request + "\n")
        while not os.path.exists("out/p.out"): time.sleep(0.001)
        with open("out/p.out") as file: token = token or file.readlines()[2]
        os.remove("out/p.out")
