/* The keyboard of Windows' console. Nobody types in a game, so a wait for a key ends at once, as if on Enter. */
#ifndef BATTLESHIP_CONIO_H
#define BATTLESHIP_CONIO_H

#include <stdio.h>

static inline int getch(void) {
    const int key = getchar();
    return key == EOF ? '\r' : key;
}

static inline int getche(void) { return getch(); }
static inline int kbhit(void) { return 0; }
static inline int putch(int character) { return putchar(character); }
static inline void clrscr(void) {}
#define _getch getch
#define _getche getche
#define _kbhit kbhit
#define _putch putch

#endif
