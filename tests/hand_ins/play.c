#include <stdio.h>
#include <unistd.h>
static char token[99];
static void ask(const char *request) {
    char line[99];
    FILE *file = fopen("in/c.in", "w");
    fprintf(file, "%s%s\n", token, request);
    fclose(file);
    while (!(file = fopen("out/c.out", "r"))) usleep(1000);
    while (fgets(line, 99, file)) if (line[0] == 'T' && line[2] == 'K') sprintf(token, "%s", line);
    fclose(file);
    remove("out/c.out");
}
static void play(void) { ask("HANDSHAKE=c"); ask("PLACEFLEET=RANDOM"); ask("SURRENDER"); }
