// A starter bot. Build it with: g++ -std=c++17 -O2 -o bot bot.cpp
// Run it in the mailbox's folder: ./bot [TEAM]

#define _CRT_SECURE_NO_WARNINGS  // or Visual Studio refuses getenv
#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <thread>
#include <vector>
#ifdef _WIN32
#include <share.h>
#else
#include <sys/file.h>
#endif

using Reply = std::map<std::string, std::string>;

struct Cell {
    char column;
    int row;
};

void nap(int milliseconds) { std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds)); }

// On Windows this fails while another program has the file open, so it tries again.
void delete_file(const std::string& path) {
    std::error_code error;
    while (std::filesystem::remove(path, error) || error) {
        if (error) nap(1);
    }
}

// Reserves a file name until this program ends, however it ends. False if another copy has it.
bool reserve(const std::string& name) {
    const std::string path = "out/." + name + ".lock";
#ifdef _WIN32
    return _fsopen(path.c_str(), "a", _SH_DENYRW) || !std::filesystem::exists(path);
#else
    std::FILE* file = std::fopen(path.c_str(), "a");
    return !file || flock(fileno(file), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
#endif
}

// Sends one request, and waits for its reply.
Reply ask(const std::string& name, const std::string& request) {
    const std::string request_path = "in/" + name + ".in", reply_path = "out/" + name + ".out";
    delete_file(reply_path);
    std::ofstream(request_path) << request << '\n';
    std::ifstream file(reply_path);
    for (int tries = 0; !file.is_open(); ++tries) {  // not there yet, or Windows still holds it
        nap(tries < 100 ? 1 : 20);
        if (tries == 200 && std::ifstream(request_path)) {
            std::cerr << "No server answers. Run `battleship serve --opponent hunter` or `connect` in this folder.\n";
        }
        file.open(reply_path);
    }
    Reply reply;
    for (std::string line; std::getline(file, line);) {
        const auto equals = line.find('=');
        if (equals != std::string::npos) reply[line.substr(0, equals)] = line.substr(equals + 1);
    }
    file.close();
    delete_file(reply_path);
    return reply;
}

// Takes a cell next to a hit out of `fresh` if it can, and its first otherwise. Make this better!
Cell choose(std::vector<Cell>& fresh, const std::vector<Cell>& hits) {
    const auto touch = [](Cell a, Cell b) { return std::abs(a.column - b.column) + std::abs(a.row - b.row) == 1; };
    auto choice = std::find_first_of(fresh.begin(), fresh.end(), hits.begin(), hits.end(), touch);
    if (choice == fresh.end()) choice = fresh.begin();
    const Cell cell = *choice;
    fresh.erase(choice);
    return cell;
}

int main(int argc, char* argv[]) {
    const std::string team = argc > 1 ? argv[1] : "Cpp";
    std::filesystem::create_directories("in");
    std::filesystem::create_directories("out");
    std::string name = team;  // Two copies in one folder need a file name each.
    for (int copy = 2; !reserve(name); ++copy) name = team + '-' + std::to_string(copy);

    Reply reply = ask(name, "HANDSHAKE=" + team);
    if (reply["STATUS"] == "REJECTED") {
        std::cerr << reply["DETAIL"] << '\n';
        return 1;
    }
    const std::string token = "TOKEN=" + reply["TOKEN"] + '\n';
    const std::string scope = reply["SCOPE"];  // the last cell, like J-10

    std::vector<Cell> fresh, hits;
    for (char column = 'A'; column <= scope[0]; ++column) {
        for (int row = 1; row <= std::stoi(scope.substr(2)); ++row) fresh.push_back({column, row});
    }
    const char* seed = std::getenv("BATTLESHIP_SEED");  // so that a game can be played again
    std::mt19937 dice(seed ? std::stoul(seed) : std::random_device()());
    std::shuffle(fresh.begin(), fresh.end(), dice);

    ask(name, token + "PLACEFLEET=RANDOM");
    reply = ask(name, token + "WAIT");
    while (reply["MESSAGE"] != "WINNER" && reply["MESSAGE"] != "GAMEOVER") {
        const Cell cell = choose(fresh, hits);
        reply = ask(name, token + "ATTACK=" + cell.column + std::to_string(cell.row));
        if (reply["STATUS"] == "REJECTED") {
            std::cerr << reply["DETAIL"] << '\n';
            return 1;
        }
        if (reply["MESSAGE"] == "DAMAGED") hits.push_back(cell);
    }
    std::cout << reply["RESULT"] << '\n';
}
