### Todo lo que lee una persona, en español. Un mensaje puede omitir variables del inglés, pero no añadir otras.

## General

decimal-mark = ,
system-error =
    { $kind ->
        [NotFound] no existe
        [PermissionDenied] permiso denegado
        [AlreadyExists] ya existe
        [NotADirectory] no es una carpeta
        [IsADirectory] es una carpeta
        [DirectoryNotEmpty] la carpeta no está vacía
        [InvalidFilename] el nombre no es válido, o es demasiado largo
        [ReadOnlyFilesystem] el disco es de solo lectura
        [StorageFull] el disco está lleno
        [QuotaExceeded] se ha agotado la cuota de disco
        [FileTooLarge] el archivo es demasiado grande
        [CrossesDevices] está en otro disco
        [ResourceBusy] está en uso
        [ExecutableFileBusy] está en uso
        [StaleNetworkFileHandle] se ha perdido la conexión con la carpeta de red
        [OutOfMemory] no queda memoria
        [AddrInUse] la dirección ya está en uso
        [AddrNotAvailable] la dirección no es de esta máquina
       *[other] { $words }
    }
interrupted = interrumpido

## Rules and fleets

fleet-file-not-a-ship = línea { $line }: { $text } no es un barco; { $cause }
at-line-illegal-ship = línea { $line }: { $placement }: { $cause }
fleet-file-incomplete = faltan barcos; añade una línea para cada uno de estos: { $letters }
place-no-orientation = un barco de más de una casilla necesita orientación; añade -H o -V
place-fleet-complete = la flota está completa; no coloques más barcos
place-unknown-ship = las reglas no tienen ningún barco con esa letra; usa una de las letras de la flota
place-kind-complete = ya están colocados todos los barcos de ese tipo; coloca otro tipo
place-outside = no cabe entero en el tablero; muévelo o gíralo
place-overlaps = se superpone con { $ship }; muévelo
place-touches = toca a { $ship }; deja agua entre ellos
rules-make-room = usa un tablero mayor, o barcos más cortos o menos barcos
rules-bad-size = un tablero de { $columns }x{ $rows } no es posible; da a columns y rows un valor de 2 a 26
rules-no-ships = no hay barcos; añade un [[ship]] con letter, length y count
rules-bad-letter = { $letter } no sirve para nombrar un barco; usa una letra de la A a la Z, sin tilde
rules-doubled-letter = dos tipos de barco tienen la letra { $letter }; da a cada uno la suya
rules-empty-kind = el barco { $letter } tiene 0 en length o en count; pon al menos 1 en ambos
rules-cannot-fit = la flota no cabe en un tablero de { $grid }; { $make_room }
rules-too-crowded = no se ha encontrado cómo colocar la flota en un tablero de { $grid }; { $make_room }
cell-outside = esa casilla está fuera del tablero
cell-repeated = ya se disparó a esa casilla
setup-incomplete = a la flota del asiento { $side } le faltan barcos
setup-different-rules = las dos flotas se colocaron con reglas distintas
move-game-over = la partida ha terminado
move-out-of-turn = es el turno del otro jugador
record-illegal-ship = un barco guardado no es válido: { $cause }
record-illegal-move = una jugada guardada no es válida: { $cause }
syntax-cell = escribe una letra de columna y un número de fila, como B3
syntax-placement = escribe su letra, su casilla superior izquierda y H o V, como en A-B1-H
syntax-move = una jugada es 1 o 2 seguido de una casilla, de `pass`, o de `wasted` y una casilla
unknown-level = no hay ningún bot llamado { $name }; elige entre { $levels }
rules-file-title = Reglas de Battleship. Guarda este archivo, cámbialo y juega con --rules ARCHIVO.
rules-file-board = El tablero, de 2x2 a 26x26.
rules-file-touch = false: los barcos no pueden tocarse, ni siquiera en las esquinas.
rules-file-turns = "hit-again" (quien acierta repite), "alternate" (por turnos) o "free" (cada uno dispara cuando quiere).
rules-file-reveal = Qué se sabe al hundir un barco: nada ("nothing"), su nombre ("name") o sus casillas ("cells").
rules-file-last-shot = true: si el primer jugador hunde el último barco, el segundo tiene un disparo más para empatar.
rules-file-shot-limit = Disparos de cada jugador, o 0 si no hay límite. Si ambos los agotan, es empate.
rules-file-smaller-fleet = true: en `battleship kata`, un jugador puede dejar barcos sin colocar.
rules-file-ships = La flota: un [[ship]] por cada tipo, cada uno con su propia letra.
rule-board = El tablero tiene { $columns } columnas y { $rows } filas.
rule-fleet = La flota: { $ships }.
rule-ship-kind = { $count } × { $letter }, de longitud { $length }
rule-may-touch = Los barcos pueden tocarse.
rule-never-touch = Los barcos no pueden tocarse, ni siquiera por las esquinas.
rule-reveals-nothing = Al hundir un barco no se dice cuál era.
rule-reveals-name = Al hundir un barco se dice su letra, pero no sus casillas.
rule-reveals-cells = Al hundir un barco se dicen su letra y sus casillas.
rule-last-shot = Si el primer jugador hunde el último barco, el segundo tiene un disparo más para empatar.
rule-shot-limit = Cada jugador tiene { $shot_limit } disparos. Si los dos los agotan, hay empate.
limits-in-words = { $for_a_move } por jugada, { $to_start } para arrancar y { $memory } MB de memoria.

## Files of settings

setting-out-of-range = da a { $key } un valor de { $low } a { $high }
setting-bad-time = da a { $key } un tiempo mayor que cero y de hasta un día, como 5, "5s" o "500ms"
bot-bad-name = el nombre { $fault }
bot-program-with-keys = { $name } tiene un `program`, así que solo lleva además un nombre; pon lo demás en su bot.toml
bot-builtin-with-keys = { $name } es un bot incluido, así que solo lleva nombre; quita sus otras claves
bot-command-without-dir = la orden de { $name } usa { "{" }dir{ "}" }; añade dir = "su carpeta"
bot-nothing-to-run = { $name } no tiene nada que ejecutar; añade program = "su carpeta", builtin = "hunter" o command = "python3 bot.py"
setting-path-missing = { $path } no existe; da una ruta relativa a este archivo
setting-path-unusable = { $path }: { $cause }; revisa sus permisos
bot-names-look-alike = los nombres "{ $twin }" y "{ $name }" se ven iguales, pues solo difieren en caracteres invisibles, espacios o la codificación de un acento; da a cada bot su propio nombre
setting-playoff-games-alone = añade playoff = 4, u otro número de equipos
bot-name-doubled = dos bots se llaman { $name }; da a cada uno su propio nombre
setting-entrant-count = un torneo necesita de 2 a { $max_entrants } tablas [[bot]], o submissions = "una carpeta de entregas"
setting-unknown-language = ningún lenguaje se llama { $name }; elige entre { $known }
setting-only-for-a-class = los hitos, `languages` y las notas por objetivo o a mano son para el sitio de una clase; crea uno con `battleship class new`, o borra esto
at-line = línea { $line }: { $message }
toml-backslash = entre comillas dobles, una barra invertida empieza un escape, como \b o \U, así que esta no es la ruta que querías; escribe / en lugar de cada \, o usa 'comillas simples'
toml-typographic-quote = { $quote } es una comilla tipográfica, de las que pone un procesador de textos; escribe una " recta en su lugar
toml-whole-byte = se esperaba un número entero hasta 255
toml-whole-number = se esperaba un número entero
toml-boolean = se esperaba true o false
toml-string = se esperaba un texto entre comillas
toml-list = se esperaba una lista entre corchetes
toml-letter = se esperaba una letra entre comillas
toml-table = se esperaba una tabla:
toml-one-of = se esperaba una de
toml-example = como en name = "Ana"
toml-needs-quotes = un texto necesita comillas
toml-expected = se esperaba
toml-unknown-key = clave desconocida
toml-unknown-word = opción desconocida
toml-missing-key = falta la clave
toml-doubled-key = clave repetida
toml-wrong-type = tipo no válido
toml-wrong-value = valor no válido
toml-no-value = clave sin valor
toml-found-text = el texto
toml-found-number = el número
toml-found-list = una lista
toml-found-table = una tabla
toml-wrong-length = longitud no válida
toml-or = o
toml-in = en
toml-syntax = no se entiende; escribe clave = valor, una por línea, pon los textos entre comillas y cierra las comillas y los corchetes que abras
toml-number = se esperaba un número, sin comillas
in-file = { $file }: { $cause }
marks-out-of-range = da a cada parte de la nota un número de 0 a { $most }, y al menos a una más de 0
marks-out-of-date = Estas notas están desfasadas
marks-wrong-sum = las partes suman { $sum }, y out_of es { $out_of }; cambia una parte, o borra out_of
marks-without-fleets = `shooting` necesita una medición; quita `fleets = 0` o da sus puntos a otra parte
team-table-without-submissions = un [[team]] corrige una entrega de `submissions`; añade esa clave o usa [[bot]]
team-table-entry-and-command = indica `entry` o `command`, pero no los dos
team-table-no-reason = escribe el motivo entre comillas, como en exclude = "entregada fuera de plazo"
team-table-which = hand_in = "{ $typed }" no señala una sola entrega; escribe una de estas: { $labels }
team-table-doubled = hay dos tablas para "{ $typed }"; únelas
team-table-no-entry = entry = "{ $typed }" no señala un solo archivo de { $hand_in }; escribe uno de estos: { $files }

## Games

outcome-miss = agua
outcome-hit = tocado
outcome-sunk-ship = hundido: { $ship }
outcome-sunk = hundido
shot-by = { $who } dispara a { $cell }: { $result }
shot-by-you = Disparas a { $cell }: { $result }
move-pass = pasa
shot-outside = { $cell } está fuera del tablero, que termina en { $last }.
shot-repeated = Ya has disparado a { $cell }. Elige otra casilla.
misplaced-overlaps = se superpone con otro barco
misplaced-touches = toca otro barco
misplaced-outside = se sale del tablero
misplaced-unknown = ningún barco tiene esa letra
misplaced-no-orientation = le falta una H o una V al final
misplaced-no-more = la flota no tiene más barcos de ese tipo
fleet-of = Flota de { $name }
turn-of = Turno de { $name }
board-legend = o agua   x tocado   # hundido
reason-sunk = flota hundida
reason-last-shot = el último disparo hundió también la otra flota
reason-shot-limit = no quedan disparos
reason-surrender = rendición
reason-timeout = se agotó el tiempo
reason-forfeit = descalificación
reason-withdrawn = retirada
namesake-first = { $name }, el primer equipo
namesake-second = { $name }, el segundo equipo
ending-win = Gana { $winner } ({ $why })
ending-both-lose = Pierden ambos ({ $why })
ending-draw = Empate ({ $why })
fate-win = Has ganado
fate-loss = Has perdido
fate-draw = Empate
ship-name =
    { $key ->
        [aircraft-carrier] Portaaviones
        [battlecruiser] Crucero de batalla
        [submarine] Submarino
        [torpedo-boat] Torpedero
        [carrier] Portaaviones
        [destroyer] Destructor
        [gunship] Cañonero
        [battleship] Acorazado
        [cruiser] Crucero
       *[other] { $name }
    }
your-fleet = Tu flota
enemy-waters = Aguas enemigas

## Rejections: the DETAIL of a reply

name-empty = está vacío; escribe uno de 1 a { $max_name_chars } caracteres
name-invisible = solo tiene caracteres invisibles; escribe uno que se pueda leer
name-too-long = { $name } pasa de { $max_name_chars } caracteres; acórtalo
name-control-character = { $name } contiene un carácter de control; quítalo
rejection-too-large = el archivo pasa de 16 KiB; escribe en él una sola petición y nada más
rejection-not-text = el archivo no es texto plano; guárdalo como UTF-8
rejection-bad-json = no se puede leer el JSON (línea { $line }, columna { $column }); envía un solo objeto sin listas ni objetos dentro, como { $json_example }
rejection-doubled-key = { $key } aparece dos veces; deja una y envía las peticiones de una en una
rejection-misspelt-key = { $key } no es una clave; ¿querías decir { $nearest }?
rejection-unknown-key = { $key } no es una clave; las claves son HANDSHAKE, MATCH, TOKEN, PLACEFLEET, ATTACK, STATE, WAIT y SURRENDER
rejection-key-without-equals = { $line } no es una clave; escribe solo { $key }, o { $key }=valor
rejection-no-action = no hay ninguna acción; añade una línea aparte con HANDSHAKE, PLACEFLEET, ATTACK, STATE, WAIT o SURRENDER
rejection-two-actions = { $first } y { $second } son dos acciones; envíalas de una en una
rejection-needless-value = { $action } no lleva valor; quita { $value }
rejection-unreadable-cell = no se puede leer ATTACK={ $value }; escribe una letra de columna y un número de fila, como B3
rejection-unreadable-placement = no se puede leer PLACEFLEET={ $value }; escribe la letra del barco, su casilla superior izquierda y H o V, como A-B1-H
rejection-no-orientation = no se puede leer PLACEFLEET={ $ship }: un barco de más de una casilla necesita orientación; añade -H o -V
rejection-no-token = falta el TOKEN; añade la línea TOKEN de la respuesta a tu saludo
rejection-match-without-handshake = MATCH solo acompaña a HANDSHAKE; quítalo
rejection-bad-match-name = el nombre de MATCH { $fault }
rejection-bad-team-name = el nombre del equipo { $fault }
rejection-same-file = otro equipo usa { $other }.in, que en este sistema es el mismo archivo que el tuyo; elige otro nombre de archivo
rejection-bad-token = ningún jugador de este buzón tiene ese TOKEN; cópialo de la respuesta a tu saludo, o saluda de nuevo
rejection-opponent-without-handshake = OPPONENT solo acompaña a HANDSHAKE; quítalo
rejection-match-and-opponent = MATCH pide un equipo y OPPONENT un bot incluido; quita uno de los dos
rejection-unknown-opponent = ningún rival se llama { $value }, o ese equipo no tiene una versión que juegue; elige entre { $known }. Para jugar con un equipo conectado ahora, los dos deben añadir al saludo una misma línea, como MATCH=final
rejection-too-many-learning-games = { $limit } jugadores han pedido un bot que aprende; inténtalo más tarde o pide expert
rejection-too-many-players = el servidor está en su límite de { $limit } jugadores sin terminar; inténtalo más tarde
rejection-too-many-held = tienes { $limit } peticiones en espera; aguarda primero sus respuestas
rejection-fleet-complete = tu flota está completa; dispara con ATTACK
rejection-unknown-ship = no existe el barco { $letter }; las letras son { $letters }
rejection-kind-complete = ya están colocados todos los barcos { $letter }; faltan: { $missing }
rejection-ship-outside = { $ship } se sale del tablero; colócalo entero entre A1 y { $last }
rejection-overlaps = { $ship } se superpondría con tu { $other }; elige casillas libres
rejection-touches = { $ship } tocaría tu { $other }; deja agua entre ambos, también en las esquinas
rejection-fleet-incomplete = a tu flota le faltan { $missing }; colócalos primero con PLACEFLEET
rejection-shot-outside = { $aim } está fuera del tablero; dispara entre A1 y { $last }
rejection-repeated-shot = ya has disparado a { $aim }; elige otra casilla
rejection-shot-held-already = tu disparo a { $aim } ya está en espera; elige otra casilla
rejection-no-opponent = la batalla no ha empezado; inténtalo de nuevo en un momento, o envía WAIT
rejection-ship-at = { $letter } en { $origin }

## Mailboxes

mailbox-path-failed = no se puede usar { $path }: { $cause }; { $remedy }
mailbox-in-use = otro programa está usando { $path }
remedy-close-it = ciérralo en el programa que lo tiene abierto, o da permiso de escritura a este usuario
remedy-free-space = libera espacio
remedy-make-writable = da permiso de escritura a este usuario, o elige otra carpeta
remedy-real-folder = ahí debe haber una carpeta de verdad, así que aparta el archivo o el enlace
remedy-one-filesystem = pon todo el buzón en un mismo disco
remedy-check-path = revisa esa ruta, o elige otra carpeta
notice-untaken = in/{ $name } no se recoge: { $why }
notice-never-closed = in/{ $name } tuvo que esperar porque no se vio que lo cerraran; ciérralo y termínalo con un fin de línea
notice-polling = desde ahora se sondea { $folder }: { $why }
notice-remade = { $folder } se borró o se sustituyó, y vuelve a estar en uso
notice-obstructed = no se puede sustituir out/{ $name }; quítalo y llegará la respuesta
notice-reply-lost = la respuesta out/{ $name } se perdió, por un corte de luz con --sync=off o porque se borró .staging; su petición tuvo efecto, y su jugador puede enviar STATE para ver cómo va la partida
untaken-misnamed = una petición se llama NOMBRE.in, con un NOMBRE de 200 bytes de UTF-8 como mucho
untaken-special = es una carpeta, un enlace, una tubería o un dispositivo; escribe un archivo normal
untaken-unstarted = está vacío o solo tiene un token; añade una acción
untaken-held-open = otro programa lo tiene abierto, o este usuario no puede moverlo; ciérralo
untaken-unreadable = { $cause }; deja que el usuario del servidor lo lea
untaken-unremovable = { $cause }; deja que el usuario del servidor lo borre
polling-cannot-watch = no se puede vigilar ({ $error })
polling-no-events = ahí llegan archivos sin aviso, como pasa en carpetas de red y montajes
notice-too-many-unread = out/ tiene más de { $most } respuestas que nadie ha borrado, así que se quitan las más antiguas; puede que un programa pregunte cada vez con otro nombre

## The server and its store

store-unreadable = sus datos no se pueden leer
store-teams-disagree = sus listas de equipos no coinciden
server-already-running = ya hay un servidor en marcha con { $folder }, o un `connect`; detenlo o elige otra carpeta
server-other-setup = hay jugadores sin terminar ({ $players }) que empezaron con { $was }; vuelve a arrancar así, o retíralos con --fresh
server-folder-taken = { $folder } contiene las partidas de un torneo, o las de `play` en la terminal; da otra carpeta al servidor
store-emptied = falta o está cortado, aunque se guardaron partidas en él
store-foreign = no es una base de datos de battleship
store-check-failed = no pasa la comprobación de SQLite
server-setup = las reglas { $name } ({ $grid }, turnos: { $turns }) y el dialecto { $dialect }
store-missing = no hay partidas guardadas en { $path }; indica la carpeta de un servidor o de un torneo con --dir
store-newer = { $path } tiene la versión de formato { $version }, más nueva que este programa; actualiza battleship
store-damaged = { $path } está dañado ({ $cause }) y se ha dejado como estaba; restaura una copia, o aparta su carpeta para empezar de nuevo
store-unusable = no se puede usar { $path }: { $cause }; revisa el espacio libre y los permisos
store-no-shared-memory = no se puede usar { $path }: su sistema de archivos no admite memoria compartida (mmap), como pasa en algunas carpetas de red y montajes FUSE; guarda las partidas en un disco local con --state, o las de un torneo con --out
store-taken-away = { $path } se borró o se sustituyó mientras estaba en uso, así que no se juega más; { $remedy }
store-rescued = sus partidas se han salvado, y siguen con --state { $folder }
store-not-rescued = vuelve a empezar, y la próxima vez detén el programa antes de mover o restaurar esa carpeta
store-sqlite-fault =
    { $code ->
        [NotADatabase] no es una base de datos
        [DatabaseCorrupt] sus datos no se pueden leer
        [Unknown] sus datos no se pueden leer
        [DiskFull] el disco está lleno
        [CannotOpen] no se puede abrir
        [ReadOnly] no se puede escribir en él
        [PermissionDenied] no se puede escribir en él
        [DatabaseBusy] otro programa lo tiene bloqueado
        [DatabaseLocked] otro programa lo tiene bloqueado
       *[other] ha fallado una lectura o una escritura
    }
store-in-use = otra ejecución está escribiendo en { $folder }; espera a que acabe o elige otra carpeta
store-on-another-machine = { $machine } está escribiendo en { $folder }, y leerla por la red podría dañarla; ejecuta esto en esa máquina, o cuando haya parado
store-other-writer = { $folder } contiene partidas de un servidor o de otro tipo de ejecución; elige otra carpeta

## The server's log

log-held = { $file }: { $request } queda retenida, a la espera de { $awaited }
log-an-opponent = un rival
log-an-opponent-of-a-match = un rival con MATCH={ $name }
log-a-shot = que dispare { $team }
log-cancelled = { $file }: una petición nueva anula la retenida
log-placed-at-random = { $team } disparó con barcos sin colocar, así que se colocan al azar
log-left = { $team } se va sin partida: { $reason }
log-restarted = se retira a { $team }, porque un saludo nuevo indica que su programa ha vuelto a arrancar
log-begins = empieza la partida { $id }: { $first } contra { $second }
log-won = termina la partida { $id }: gana { $team }, { $reason }
log-drawn = termina la partida { $id }: empate, { $reason }
log-crowded = el servidor está lleno, y el equipo { $team } tiene { $count } de sus jugadores, cada uno con otro nombre de archivo; los que no han empezado una batalla cederán su sitio a otros equipos
log-same-file = aquí { $file }.in y { $other }.in son el mismo archivo, así que se rechaza a { $file }
log-resuming-game = Se reanuda la partida { $id }: { $first } contra { $second }, tras { $moves } jugadas
log-resuming-waiting = Se reanuda a { $team }, que espera a un rival
log-resuming-placing = Se reanuda a { $team }, que está colocando
log-setup = Se juega con { $setup }
log-opponent = El rival es el bot de la casa { $level }
log-watching = Se vigila { $requests } y se responde en { $replies }
log-polling = Se sondea { $requests } y se responde en { $replies }
log-ready = Listo. Ctrl-C detiene el servidor.
log-stopped = Detenido.
log-outage = { $fault }. Hasta entonces se conservan las peticiones y se paran los relojes.
log-outage-over = La avería ha pasado; se continúa.

## The client

reply-key-missing = le falta la línea { $key }
reply-key-doubled = tiene dos líneas { $key }
reply-value-unreadable = no se puede leer { $key }={ $value }
reply-bad-json = no es un JSON válido
client-bad-name = el nombre { $fault }
client-name-in-use = otro programa en marcha usa el archivo { $name }.in; elige otro nombre de equipo
client-seat-in-use = otro programa en marcha ocupa el asiento { $seat }; detenlo o toma el otro asiento
client-bad-rules = no se puede jugar con las reglas del servidor: { $why }
client-bad-fleet = la flota no cumple las reglas del servidor: { $why }
client-no-cells-left = se ha disparado a todas las casillas y la partida no termina; revisa las respuestas
client-refused = el servidor lo rechazó: { $why }
client-timed-out = { $request } no tuvo respuesta en { $waited }; hacen falta un servidor y un rival, como los que da `battleship serve --opponent hunter` en la carpeta del buzón
client-interrupted = interrumpido, y ningún servidor confirmó la rendición
foul-shot = el bot eligió { $cell }, que está fuera del tablero o ya recibió un disparo; elige entre fresh_cells()
foul-fleet = la flota del bot no cumple las reglas; créala con las reglas que recibe `place`

## Reviews

habit-impossible = donde no podía haber un barco
habit-wounded-left-alone = dejando sin rematar un barco tocado
habit-poor-follow-up = al lado equivocado de un barco tocado
habit-wasteful-search = buscando donde caben pocos barcos
remark =
    { $shots ->
        [one] 1 fallo
       *[other] { $shots } fallos
    } { $habit }. El coste: { $cost }. { $remedy } Mira { $example }: { $cell } tenía un { $chance }, y { $best_cell } un { $best }.
luck-good = Eso es buena suerte, o adivinar bien dónde se esconde el rival.
luck-bad = Eso es mala suerte, o que el rival se esconde bien.
luck-ordinary = Eso es una suerte normal.
pattern-fleets = Las flotas
pattern-fleets-threat = disparará ahí primero
pattern-opening = Los primeros disparos
pattern-opening-threat = se esconderá en otro sitio
pattern-too-few-games = { $what }: hay muy pocas partidas para saberlo.
pattern-predictable = { $what } se pueden predecir: dos partidas comparten el { $own } de esas casillas, frente al { $usual } por azar. Un rival que aprenda { $threat }.
pattern-unpredictable = { $what } no muestran un patrón aprovechable: dos partidas comparten el { $own } de esas casillas, frente al { $usual } por azar.
remedy-impossible = Descarta las casillas que no puede cubrir ningún barco restante.
remedy-wounded-left-alone = Remata un barco antes de seguir buscando.
remedy-poor-follow-up = Sigue la línea de sus impactos, por donde quede más sitio.
remedy-wasteful-search = Si no sabes dónde se esconde tu rival, busca en aguas abiertas y deja huecos donde no quepa el barco más corto.
remark-cost = alrededor de { $cost } disparos
remark-cost-a-game = alrededor de { $cost } disparos por partida
remark-move = la jugada { $move_number }
remark-move-of-game = la jugada { $move_number } de la partida { $game }
shot-not-judged = No se pueden estimar las probabilidades del disparo a { $cell }: demasiadas flotas encajan con las respuestas.
shot-was-the-best = { $cell } tenía un { $chance }, y ninguna casilla tenía más.
shot-chances = { $cell } tenía un { $chance }. La casilla más probable era { $best_cell }, con un { $best }.
shot-was-poor = Un mal disparo, { $habit }. { $chances }
shot-was-free = { $chances } Este fallo no costó casi nada: un acierto probable puede esperar, y los barcos que siguen ocultos había que buscarlos también aquí.
luck-figures = { $misses }, cuando disparos así fallan { $expected } ± { $usual } veces contra flotas al azar
luck-of-aiming = Fallos: { $figures }. { $verdict }
luck-of-hiding = Fallos de los rivales: { $figures }. { $verdict }
luck-too-few-shots = Hay muy pocos disparos para distinguir la suerte de la puntería.
luck-better-than-chance = La suerte sola logra eso una vez de cada 700, más o menos, así que quizá los disparos sigan las costumbres de los rivales. Solo se juzgan los que van a donde no podía haber un barco.
luck-worse-than-chance = La mala suerte rara vez explica tantos: quizá los rivales se escondan donde no van estos disparos.
hiding-good = Los barcos estaban bien escondidos.
hiding-perhaps-good = Los barcos estaban bien escondidos, o el rival tuvo mala suerte.
hiding-poor = Los barcos aparecen antes de lo que explica el azar, así que escóndelos en otro sitio.
hiding-figures = Los últimos rivales buscan de forma parecida a estos bots de la casa: { $opponents }. Para hundir estas flotas necesitan unos { $own } disparos. Otras flotas les costarían: { $others }.
hiding-advice = Así que coloca tus barcos { $hideout }: ganas alrededor de { $gain } disparos por partida, siempre que varíes los sitios.
hiding-no-advice = Ninguna de esas es claramente mejor que las de ahora.
review-not-judged = Disparos sin juzgar, porque no se pueden estimar sus probabilidades: { $shots }.
luck-favoured = La suerte o el escondite favoreció a { $name }, en alrededor de { $hits } impactos.
luck-was-even = La suerte no favoreció mucho a ninguno.

## Hand-ins and builds

build-cached = , ya compilado antes
build-recognised = Reconocido: { $name }{ $earlier }
build-step = { "  " }compila: { $step }
build-run = { "  " }ejecuta: { $run }
language-cmake = C o C++, con CMake
language-make = C o C++, con Make
language-executable = un programa listo para ejecutar
language-as-instructed = las órdenes de bot.toml
build-missing-header = Solo compiló al incluir las cabeceras estándar habituales. Añade el #include que pide este error: { $first }
build-project-failed = Su CMakeLists.txt, Makefile o .csproj no funcionó aquí, así que sus fuentes se compilaron sin él. El registro de compilación dice por qué.
build-not-recognised = No contiene ningún programa, solo archivos como { $names }. Entrega código en C++, C, Python, Java, JavaScript, C# o Rust. Para otro lenguaje, añade un bot.toml con `build` y `command`.
build-several-entry-points = Cualquiera de estos podría ser el programa: { $names }. Deja uno, o añade un bot.toml cuyo `command`, y `build` si hace falta, digan cuál es.
build-no-entry-point = No tiene función main, o al compilarlo no sale ningún ejecutable. Entrega el programa completo.
build-missing-tool = { $tool } no está instalado en esta máquina, y eso no es culpa del programa.
build-unusable-tool = { $tool } no puede iniciarse en el entorno aislado de esta máquina, y eso no es culpa del programa: "{ $error }".
build-missing-dependency = Necesita un archivo o una biblioteca que no está aquí: "{ $line }". Al compilar no hay red, así que entrégalo con el programa, prescinde de él o pídeselo al profesor.
build-forgotten-file = Necesita { $file }, que no está entre sus archivos. Entrega el programa completo, o corrige ese nombre.
build-failed = No compila. Empieza por el primer error: { $error }
build-over-limits = Su compilación pasó de { $seconds } s, { $memory } MB de memoria o { $disk } MB de disco. Compila solo el bot, sin ejecutarlo.
build-uncopyable = No se puede copiar un archivo que tiene o crea ({ $cause }). Da a sus archivos nombres cortos y los permisos habituales.
hand-in-empty = No contiene archivos de un programa. Entrega el código fuente.
hand-in-other-archive = Es un archivo { $kind }, y solo se descomprimen los zip. Comprímelo como zip.
hand-in-escapes = Su entrada "{ $entry }" se sale de su carpeta. Comprime la carpeta del propio proyecto.
hand-in-link = Su entrada "{ $entry }" es un enlace. Pon ahí el propio archivo.
hand-in-too-many-files = Tiene más de { $most } archivos y carpetas. Deja fuera lo compilado y los paquetes instalados.
hand-in-too-deep = Tiene más de { $most } carpetas, una dentro de otra. Sube sus archivos a las primeras.
hand-in-too-deeply-zipped = Es un zip dentro de otro, más de { $most } veces. Comprime una sola vez la carpeta del proyecto.
hand-in-too-large = Descomprimido ocupa más de { $most } MiB. Deja fuera lo compilado y los paquetes instalados.
hand-in-bad-zip = No se puede leer el zip: está dañado, incompleto o cifrado. Vuelve a crearlo, sin contraseña.
hand-in-unreadable = No se puede leer ({ $cause }). Revisa sus permisos.
language-dotnet = C#, con su proyecto
build-fallback-failed = También se probaron sus fuentes sin el proyecto. { $fault }
build-notebook = { $name } es un cuaderno (notebook), que no se puede iniciar como programa. En Jupyter o Colab, descárgalo como archivo .py y entrega ese.
build-failed-silently = No compila: un paso falló sin imprimir nada. Ejecuta tú ese paso para ver por qué.
build-cannot-start = Su compilación no puede empezar: { $fault }.
remedy-install-tool = Para arreglar esta máquina, instala { $tool } y ponlo en el PATH.
remedy-unusable-tool = Si el { $tool } de esta máquina es un snap o el lanzador (shim) de un gestor de versiones, pon el verdadero al principio del PATH, o instala el paquete del sistema.
remedy-install-library = Para arreglar esta máquina, instala esa biblioteca. Si queda fuera de las carpetas del sistema, indica su carpeta en el ajuste `read`.
remedy-library-or-forgotten-file = Si es una biblioteca, instálala en esta máquina. Si es un archivo del propio programa, faltó en la entrega.
remedy-look-at-the-machine = Si el programa está bien, comprueba que esta máquina tiene lo que lo inicia y puede ejecutarlo.
repair-encoding = { $file } se convirtió a UTF-8 simple para compilarlo. No cuesta nada. Para evitar este aviso, guárdalo como UTF-8 sin BOM.
repair-line-ends = { $file } tenía los finales de línea de Windows, y se cambiaron. No cuesta nada. Para evitar este aviso, guárdalo con finales de línea LF.
repair-renamed = { $from } se renombró a { $to }, porque el programa o su compilador lo conocen escrito así. No cuesta nada.
repair-reference = En { $file }, «{ $written }» se leyó como «{ $found }». No cuesta nada. Fuera de Windows importan las mayúsculas, y las carpetas se separan con /.
repair-data-file = Abre «{ $written }», así que su archivo { $found } se copió allí. No cuesta nada. Un programa se inicia en la raíz de su entrega, y fuera de Windows importan las mayúsculas y las barras.
repair-console-command = En { $file } se hizo que system("{ $command }") no haga nada, porque solo sirve en la consola de Windows. No cuesta nada.
repair-windows-header = Incluye { $header }, que es de Windows, así que se compiló con una pequeña cabecera nuestra. No cuesta nada.
repair-flags = Solo compiló con { $flags }. No cuesta nada. Para evitar este aviso, corrige este error: { $error }
repair-missing-return = La función que termina en { $place } puede acabar sin return, y optimizada falla o se cuelga. Por eso se compiló sin optimizar, y va más lenta. Añade el return o declara la función void.
repair-command = Su bot.toml dice «{ $written }», que se ejecutó como «{ $run }» para ajustarse a esta compilación. No cuesta nada.
hand-in-only-a-link = Solo se entregó un enlace, y los enlaces no se siguen. Entrega los archivos de código, o un zip con ellos.
hand-in-only-a-text = Solo se entregó un texto escrito en la página. Entrega los archivos de código, o un zip con ellos.
hand-in-excluded = El profesor la ha excluido: { $reason }
hand-in-long-path = La ruta de uno de sus archivos ocupa más de { $most } bytes. Acorta los nombres de sus archivos y carpetas.

## Findings

finding-backslash-folder = Escribió su petición como { $file }. Solo Windows entiende la barra invertida como carpeta. Escribe in/NOMBRE.in con la barra normal, que funciona en todas partes.
finding-wrong-folder = Escribió su petición como { $file }, donde el servidor no mira. Escríbela como in/NOMBRE.in, a partir de la carpeta de trabajo.
finding-wrong-name = Escribió { $file }, que el servidor no recoge. Llama a la petición in/NOMBRE.in; su respuesta será out/NOMBRE.out.
finding-never-closed = Dejó { $file } abierto, vacío o sin su último fin de línea, y el texto puede seguir en un búfer. Termina cada línea y cierra el archivo antes de esperar la respuesta.
finding-closed-late = Escribió { $file } sin el último fin de línea y no se vio que lo cerrara. El servidor espera entonces 2 s por si falta algo, con tu reloj en marcha. Termina cada línea y cierra el archivo.
finding-unfinished-request = { $file } no contiene ninguna acción, así que el servidor espera el resto. Escribe juntas la línea TOKEN y la acción, y cierra el archivo.
finding-unread-reply = Dejó sin leer { $reply }, que responde a { $line } en { $file }. Espera otro archivo, o miró demasiado pronto. Espera a que exista { $reply }, léelo y bórralo.
finding-stale-reply = Tras { $line } actuó según un { $reply } antiguo, que respondía a una petición anterior. Borra cada respuesta en cuanto la leas, y antes de enviar la siguiente petición.
finding-rows-from-zero = Apuntó a la fila 0: { $cells }. Las filas empiezan en 1, así que suma 1 a un índice que empieza en 0.
finding-off-board = Disparó fuera del tablero: { $cells }. La última casilla es { $last }, como dice SCOPE en la respuesta al saludo.
finding-repeated-shots = Volvió a disparar a { $cells }. Guarda las casillas a las que ya disparaste y elige entre las demás.
finding-wrong-dialect = Aquí falla, pero juega una partida entera en el dialecto { $dialect }. Dale a `check` la opción --dialect { $dialect }, y pon dialect = "{ $dialect }" en su entrada del torneo.
finding-wrong-dialect-on-a-page = Aquí falla, pero juega una partida entera en el dialecto { $dialect }. Entrégalo con un archivo bot.toml que diga dialect = "{ $dialect }".
finding-numeric-token = Lee TOKEN como un número, pero también tiene letras y guiones. Guárdalo como texto, o pide --tokens numeric (en un torneo, tokens = "numeric").
finding-numeric-token-on-a-page = Lee TOKEN como un número, pero también tiene letras y guiones. Guárdalo como texto, o entrega un archivo bot.toml que diga tokens = "numeric".
finding-some-request = Una petición
finding-rejected = { $request } recibió un rechazo: { $code }: { $detail }
finding-fleet-incomplete = Disparó antes de colocar todos sus barcos, y el servidor colocó el resto. Coloca barcos hasta que una respuesta diga que la flota está completa.
finding-slow = Es lento: una jugada tardó { $slowest } y el límite es { $limit }. En una máquina más lenta sería descalificado, así que piensa o duerme menos.
finding-kept-running = No se detuvo al final. Debe salir cuando un MESSAGE sea WINNER o GAMEOVER.
finding-gave-up = Se rindió, lo que cuenta como fallar la partida. { $crash }
finding-gave-up-saying = Se rindió, lo que cuenta como fallar la partida. { $crash } Su última línea fue: { $last_line }
finding-network = Intentó usar la red, y en el aislamiento no la hay. Entrega con él todo lo que necesite.
finding-system-call = El aislamiento le negó la llamada al sistema { $call }, que saldría de su propia partida. Usa solo los archivos de su carpeta de trabajo.
finding-foreign-code = El aislamiento lo paró por ejecutar código de 32 bits. Entrega su código fuente o compílalo para 64 bits.
finding-missing-module = Importa algo que no está aquí: "{ $line }". Si está en un entorno virtual, actívalo antes. No se descarga nada para un programa, así que entrégalo con él, prescinde de ello o pídeselo al profesor.
finding-missing-module-on-a-page = Importa algo que no está aquí: "{ $line }". No se descarga nada para un programa, así que entrégalo con él, prescinde de ello o pídeselo al profesor.
finding-reads-stdin = Pide datos por teclado, y en un torneo nadie escribe. Toma lo que necesite de sus argumentos o de constantes.
finding-windows-only = Usa { $used }, que solo funciona en Windows o con Visual C++. La forma portable es: { $portable }. El error fue: { $line }
finding-windows-only-needless = Usa { $used }, que solo funciona en Windows. Un bot no tiene pantalla, sonido ni teclado, y solo habla por archivos, así que quítalo. El error fue: { $line }
finding-compiler-warning = El compilador avisó de esto, que puede ser la causa del fallo: { $line }
finding-no-request = Terminó sin haber enviado ninguna petición. Debe escribir HANDSHAKE=Equipo en in/NOMBRE.in. Comprueba que se llama al código que juega, y lee lo que imprimió.
finding-never-fires-at = Nunca dispara a { $lines }, y se quedó sin otras casillas. Revisa dónde empiezan y terminan sus bucles y sus números aleatorios.
finding-row = la fila { $row }
finding-column = la columna { $column }
finding-fired-after-end = Siguió disparando después de saber que la partida había terminado. Para cuando un MESSAGE sea WINNER o GAMEOVER.
finding-runs-in-another-folder = Escribió su petición como { $file }, donde el servidor no mira. Ejecútalo desde la carpeta que tiene el in/ del servidor, o da esa otra carpeta a `connect` o a `serve` con --dir.
failed-at-called-from = { $place } (llamado desde { $callers })
failed-at-out-of-range = En { $place } lee o escribe fuera de un arreglo, un vector o un texto. Revisa el índice: 10 casillas van de 0 a 9.
failed-at-bad-pointer = En { $place } usa un puntero nulo o sin inicializar. Si es un archivo, comprueba que se abrió.
failed-at-freed-memory = En { $place } usa o libera memoria que ya no es suya. Busca un puntero o una referencia que dure más que su objeto.
failed-at-stack-overflow = En { $place } se queda sin pila. Busca una función que se llame a sí misma sin fin, o un arreglo local enorme.
failed-at-division-by-zero = En { $place } divide entre cero. Busca un % por el tamaño de una lista vacía.
failed-at-abort = En { $place } lanza una excepción que nadie captura, o falla una aserción. Su salida dice cuál.
failed-at-hang = Cuando se le acabó el tiempo estaba en { $place }. Busca allí un bucle que nunca termina.
data-own-disk = Abre «{ $path }», que está en el disco de su autor. Entrega el archivo con el programa, y ábrelo solo por su nombre.
data-other-spelling = Abre «{ $written }», pero el archivo es «{ $found }». Fuera de Windows importan las mayúsculas, y las carpetas se separan con /.
data-missing = Abre «{ $path }», que no existe. Entrega el archivo con el programa, y da su ruta desde la raíz de la entrega.
data-encoding = Lee un archivo que no está en UTF-8, algo que solo Windows hace por defecto: «{ $line }». Guarda el archivo como UTF-8, o indica su codificación al abrirlo.

## Forfeits

forfeit-not-started = No puede arrancar: { $fault }.
forfeit-left-early = Salió antes del final de la partida. Debe seguir hasta que un MESSAGE sea WINNER o GAMEOVER.
forfeit-no-handshake = No envió un saludo válido en los { $limit } siguientes a su arranque. Debe escribir HANDSHAKE=Equipo en in/NOMBRE.in, a partir de su carpeta de trabajo. Si solo tarda en arrancar, dale más tiempo de inicio.
forfeit-too-slow = Tenía { $limit } para colocar un barco o disparar, y no lo hizo.
forfeit-second-handshake = Saludó dos veces. Envía HANDSHAKE una sola vez y guarda su TOKEN para toda la partida.
forfeit-output-flood = Imprimió más de { $limit } MiB. Busca una impresión dentro de un bucle de espera.
forfeit-mailbox-flood = Llenó sus carpetas con demasiados archivos o bytes. Usa un solo archivo de petición y no dejes crecer los registros.
forfeit-memory-flood = Usó más de { $limit_mb } MB de memoria. Usa menos o pide un memory_mb mayor.
forfeit-process-flood = Tenía más de { $limit } procesos, o miles de hilos. Termina cada uno cuando acabe su trabajo.
forfeit-broke-mailbox = Dejó in/ u out/ inservibles. No toques esas dos carpetas ni sus permisos.
forfeit-wasted-shots = Desperdició tantos disparos como casillas tienen cuatro tableros. Dispara solo a casillas nuevas.
start-command-in-one-word = no existe la orden "{ $word }"; da el programa y cada argumento como palabras separadas
start-no-such-command = no existe la orden "{ $word }" en el PATH; revisa cómo se escribe
start-file-missing = falta el archivo "{ $word }"; revisa su nombre y las mayúsculas, o compílalo antes
start-not-executable = "{ $word }" no es ejecutable; aplícale `chmod +x`, o pon delante su intérprete, como en python3 bot.py
start-windows-line-ends = el script "{ $word }" tiene fines de línea de Windows (CRLF), que estropean su línea #!; guárdalo con fines de línea LF, o pon delante su intérprete
start-no-interpreter = la línea #! de "{ $script }" nombra { $interpreter }, que no existe; corrige esa línea
start-wrong-format = "{ $word }" no es un programa para este sistema; compílalo aquí, o pon delante su intérprete
start-refused = el sistema se negó ({ $cause })
crash-bad-access = Se estrelló por un acceso indebido a la memoria. Busca un índice fuera de rango, un puntero nulo o una recursión sin fin.
crash-division-by-zero = Se estrelló por una división entre cero. Busca un % entre el tamaño de una lista vacía.
crash-abort = Se estrelló por una excepción sin capturar o una aserción fallida. Su salida puede decir cuál.
crash-missing-dll = Se estrelló porque falta una DLL. Pon la carpeta bin de tu compilador en el PATH, o enlaza con -static.
crash-signal = Se estrelló, por la señal { $signal }. Su salida puede decir por qué.
crash-exit-status = Terminó con un error, con el código { $code }. Su salida puede decir por qué.
crash-from-outside = Lo pararon desde fuera. Si no fue cosa suya, repite la partida.
last-request-unreadable = ilegible
last-reply-not-due = aún no tocaba
last-reply-deleted = se leyó y se borró
last-reply-read = se leyó
last-reply-just-written = se acababa de escribir
last-reply-unread = nunca se leyó
last-reply-left = sigue ahí
last-request = Su última petición fue { $line }, y la respuesta, { $reply }, { $fate }.
cause-not-started = no se pudo iniciar
cause-crashed = terminó con un error
cause-left-early = salió antes del final de la partida
cause-no-handshake = no envió su saludo a in/NOMBRE.in a tiempo
cause-too-slow = tardó demasiado en colocar o disparar
cause-second-handshake = saludó dos veces
cause-output-flood = imprimió demasiado
cause-mailbox-flood = inundó su buzón de archivos
cause-memory-flood = usó demasiada memoria
cause-process-flood = inició demasiados procesos
cause-broke-mailbox = estropeó su buzón
cause-wasted-shots = desperdició disparos sin parar

## The sandbox

sandbox-needs-linux = hace falta Linux 5.14 o posterior, que en Windows es WSL2.
sandbox-container = este contenedor prohíbe los espacios de nombres. Arráncalo con `docker run --privileged` y ejecuta ahí esto como root, o con `{ $sudo }`.
sandbox-apparmor = AppArmor prohíbe los espacios de nombres de usuario. Ejecuta `{ $sudo }`, cuyos resultados serán tuyos, o carga una vez este perfil de AppArmor: `{ $profile }`.
sandbox-turned-off = los espacios de nombres de usuario están desactivados. Actívalos con `sudo sysctl -w { $setting }`.
sandbox-refused = se denegaron los espacios de nombres: { $cause }. Ejecuta `{ $sudo }`, cuyos resultados serán tuyos; un contenedor debe arrancarse además con --privileged.
sandbox-impossible = aquí no se pueden aislar los programas: { $remedy } Si les confías todos tus archivos, añade --no-sandbox
sandbox-only-landlock = Este sistema no permite el aislamiento, así que el programa se ejecuta con Landlock, que solo lo limita a sus propios archivos.
sandbox-absent = Este sistema no tiene aislamiento, así que el programa alcanza todo lo que tú alcanzas. En un torneo con aislamiento solo tendrá su propia carpeta.

## Faults of the machine

machine-sandbox-failed = no se pudo aislar un programa: { $cause }; esto no perjudica a nadie, así que vuelve a intentarlo, con menos partidas a la vez si a la máquina le falta memoria
machine-cannot-build = no se pudo compilar { $team }: { $cause }; esto no perjudica a nadie, así que deja sus archivos donde están, revisa el espacio libre para los archivos temporales ({ $temporary }) y para los resultados, y vuelve a intentarlo
machine-files-changed = { $path } se movió o cambió durante la ejecución, y su programa falló después; esa partida no cuenta, así que déjalo como estaba y repite la orden
machine-path-failed = no se puede usar { $path }: { $cause }; revisa esa ruta, sus permisos y el espacio libre
machine-referee-failed = no se pudo arbitrar una partida: { $cause }
machine-hand-in-changed = sus archivos cambiaron durante la ejecución
machine-no-longer-builds = { $team } compilaba antes y ya no compila en esta máquina: { $cause } Esto no perjudica a nadie, así que instala aquí los mismos compiladores y bibliotecas, o acepta el nuevo resultado con --update --again

## Tournaments

tournament-settings-changed = { $folder } se empezó con { $what }; restaura el archivo o elige otro --out
tournament-other-shard = { $folder } es de otro torneo, con { $what }; une solo partes de un mismo archivo
tournament-not-there = { $folder } no contiene un torneo; indica una carpeta que haya sido el --out de uno
results-held-open = { $file } está abierto en otro programa, como Excel; ciérralo y repite esta orden, que no vuelve a jugar ninguna partida
tournament-needs-update = { $folder } se empezó con { $what }; añade --update para incorporar el cambio, o elige otro --out
tournament-entrant-count = un torneo admite de 1 a { $most } participantes, y este tiene { $found }; cada archivo de código, carpeta o zip de la carpeta es uno
tournament-shard-without-seed = las partes deben jugar el mismo torneo, así que añade al archivo un `seed = NÚMERO` secreto
tournament-too-many-games = este torneo tiene { $found } partidas en total y el límite es { $most }; reduce `games`
tournament-no-such-team = ningún equipo se llama { $name }; da a --again uno de estos: { $teams }
difference-rules = otras reglas
difference-limits = otros límites
difference-series = otro valor de series
difference-seed = otra semilla
difference-playoff = otra fase final
difference-games = otro número de partidas
difference-bots = otros bots
class-contested-name = Hay más de un participante llamado { $name }: mira { $labels }. Cada uno juega por separado, con el nombre de su archivo.
team-changed-ignored = Los archivos de { $name } han cambiado. Añade --update para repetir sus partidas.
team-changed = { $name } ha cambiado y repite sus partidas.
team-new-ignored = { $name } es nuevo. Añade --update para que participe.
team-new = { $name } es nuevo y se incorpora.
team-left = { $name } ya no está y queda retirado.
team-left-ignored = { $name } ya no está. Añade --update para retirarlo.
team-anew = { $name } se compila y juega de nuevo.
team-mended = { $name } ya encuentra lo que le faltaba en esta máquina, y repite sus partidas.
difference-version = otra versión de { $name }
difference-more-games = más partidas por pareja
difference-fewer-games = menos partidas por pareja
game-is-a-race = Con turnos libres la partida es una carrera: nada se pausa y el programa más rápido dispara más.
tournament-nothing-to-play = No había nada que jugar.
tournament-stopping = Terminando las partidas en curso; otro Ctrl-C para de inmediato. La misma orden continúa más tarde.
results-feedback = En { $dir }/teams hay una página para cada equipo, y en { $dir }/grades.xlsx una fila con sus datos.
results-report = Se han jugado { $played } de { $scheduled } partidas. Abre { $dir }/{ $report_file } para ver la clasificación y las partidas.
results-not-built = { $name } no compiló y no juega.
results-forfeit = { $name } { $cause }; mira `battleship games { $id } --dir { $dir }`.
standings-new-team = nuevo
standings-change = { $places } puestos, { $rating }
standings-clear-first = { $name } es claramente el más fuerte.
standings-several-first = Cualquiera de { $could_be_first } equipos podría ser el más fuerte.
standings-could-be = "Podría ser" indica dónde acabaría un equipo con otra suerte. Con más partidas se estrecha.
standings-cross-title = Puntos contra la fila
playoff-bye = { $a } pasa sin jugar
playoff-round = Ronda { $round }: { $result }
playoff-champion = El campeón es { $name }.
playoff-to-be-played = Falta jugar la fase final: ejecuta el torneo con este --out y sin --shard.
dry-run-does-not-build = no compila
dry-run-forfeits = descalificado
dry-run-plays-seats = juega (dialecto seats)
dry-run-plays = juega
dry-run-ready = { $ready } de { $all } están listos para jugar.
standings-columns = # | Nombre | Partidas | Ganadas | Empates | Perdidas | Descalif. | Elo | Intervalo 95% | Podría ser | Cambio
dry-run-no-program = no tiene programa
results-no-program = { $name } no tiene un programa que se pueda ejecutar, y no juega.
tournament-which-assignment = indica de qué tarea se trata, con assignment = "NOMBRE" en el archivo del torneo; hay estas: { $names }
tournament-input-in-results = { $path } está donde se escribirían los resultados; muévelo o elige otro --out

## Downloads, rosters and marks

download-plain = Hay { $count ->
        [one] 1 entrega
       *[other] { $count } entregas
    }, con nombres que no son de ninguna plataforma.
download-of = Es una descarga de { $platform }, con { $count ->
        [one] 1 entrega
       *[other] { $count } entregas
    }.
download-not-all-canvas = Casi todos los archivos llevan nombres de Canvas, pero { $name } no, así que cada archivo cuenta como un equipo. Si es la descarga de Canvas, sácalo e inscríbelo como [[bot]].
passed-over = Se omite { $name }: { $why }
passed-over-paperwork = no es un programa.
passed-over-not-a-hand-in = está fuera de la carpeta de las entregas.
passed-over-beside-files = ese estudiante entregó también archivos.
passed-over-other-attempt = solo cuenta el último intento que tiene un programa.
class-name-refused = { $hand_in } quiere llamarse { $name }, que es también el nombre de otro. Conserva el suyo.
roster-unreadable = { $cause }; indica en `roster` un archivo CSV o xlsx
roster-too-large = ocupa más de { $most } MB, demasiado para una lista de clase; deja solo las filas de los estudiantes
roster-too-long = tiene más de { $most } estudiantes; deja solo los de esta clase
roster-not-a-workbook = no es un libro que se pueda leer; guárdalo como xlsx o CSV, sin contraseña
roster-is-no-table = no es un archivo CSV ni xlsx; elige la lista tal como la guarda una hoja de cálculo o un libro de calificaciones
roster-empty = está vacío; pon una fila como "Alumno, Equipo" y, debajo, los estudiantes
roster-no-headings = no hay estudiantes bajo un encabezado de nombres, entre { $headings }; pon encima una fila como "Alumno, Equipo"
roster-which-team = cualquiera de estas columnas podría ser el equipo: { $headings }; deja ese encabezado en una, y renombra o borra las demás
roster-read-as-list = Se leyó como lista de estudiantes: { $columns }.
roster-read-as-canvas = Se leyó como libro de calificaciones de Canvas: { $columns }.
roster-read-as-moodle = Se leyó como hoja de calificaciones de Moodle: { $columns }.
roster-column-name = el nombre, de { $headings }
roster-column-team = el equipo, de { $headings }
roster-column-no-team = sin columna de equipos
roster-column-section = la sección, de { $headings }
roster-column-identifiers = el correo, código o usuario, de { $headings }
roster-columns-unknown = No consta qué columnas se usaron.
roster-no-points = no tiene una tarea que se califique con puntos; configúrala con puntuación y descarga de nuevo este archivo
roster-upload-again = Esa lista ya no está esperando aquí. Vuelve a subirla.
roster-cannot-be-named = class.toml no es TOML estricto, así que no se puede escribir en él el nombre de la lista. Corrige ese archivo y vuelve a confirmar.
doubt-nobodys = { $hand_in } no es nadie de la lista.
doubt-namesakes = { $hand_in } podría ser cualquiera de estos: { $students }.
doubt-unknown-members = { $hand_in } es un grupo, y Canvas solo indica uno de sus miembros. Añade a la lista una columna Equipo.
doubt-several-hand-ins = { $students }: hay más de una entrega ({ $hand_ins }). Excluye todas menos una, o corrige la columna de equipos.
doubt-no-team = { $student } no tiene equipo ni entrega.
doubt-no-such-student = Un [[team]] nombra a "{ $typed }", que no es un solo estudiante de la lista.
doubt-which-student = La lista tiene a { $row }, que podría ser alguien ya conocido: { $students }.
doubt-which-team = La lista tiene a { $student } en más de un equipo: { $teams }.
doubt-similar-names = Los equipos «{ $one }» y «{ $other }» ({ $students }) se llaman casi igual, y podrían ser uno.
doubt-across-sections = «{ $team }» tiene estudiantes en varias secciones ({ $sections }). Puede ser un equipo, o uno en cada una.
doubt-too-large = «{ $team }» tiene { $size } estudiantes, muchos más de lo habitual en un equipo.
doubt-whose-work = No es seguro con qué trabajo sigue «{ $team }» ({ $students }). Sus miembros vienen de: { $teams }.
doubt-many-leave = En la lista faltan { $count } estudiantes de la clase: { $students }.
doubt-work-left-behind = Las versiones de { $earlier } ya no cuentan para nadie. Estos miembros suyos están en { $team }: { $students }.
doubt-has-a-mark = { $student } no tiene entrega, pero tiene { $mark } en el libro de calificaciones. Se deja como está.
doubt-has-submitted = { $student } no tiene entrega aquí, pero el libro de calificaciones sí tiene una. Vuelve a descargar las entregas.
doubt-has-an-extension = { $student } no tiene entrega, pero tiene una prórroga en el libro de calificaciones. Vuelve a calificar cuando termine.
doubt-mistyped = { $typed } no está en la lista, y podría ser una errata por { $listed }.
visitor-team = el enlace compartido del equipo
visitor-newcomer = el enlace de inscripción
visitor-teacher = el profesor
visitor-download = { $name }, en una descarga
held-nobodys = La entrega de { $hand_in } no es de nadie de la clase.
held-one-of-several = La entrega de { $hand_in } es una de varias de { $name }, que son distintas.
held-would-replace = La entrega de { $hand_in } quedaría después de la versión { $version } de { $name }, que puede ser más reciente.
held-namesakes = La entrega de { $hand_in } podría ser de cualquiera de estos: { $teams }.
held-leave-out = Descartarla
held-give-to = Hacerla versión de { $name }
held-take-all = Aceptar las { $count } entregas que quedan tras las versiones de sus equipos
held-take = Hacerla la versión más reciente del equipo
held-new-team = Un equipo nuevo
held-give = Dársela a ese equipo
people-summary = Estudiantes: { $students }. Equipos: { $teams }.
people-too-many = Una clase puede haber tenido como mucho { $most } estudiantes. Empieza una clase nueva.
people-unknown = No existe ese estudiante o ese equipo. Recarga la página.
people-already-here = { $student } ya está en la clase. Si es otra persona con el mismo nombre, indica otro correo.
people-needs-a-member = Un equipo necesita algún miembro. Escribe el nombre de cada uno en una línea.
people-in-a-team-already = { $student } ya está en un equipo, y solo el profesor puede cambiarlo. Si es otra persona con el mismo nombre, añade su correo tras el nombre.
people-namesakes = Hay más de un estudiante que se llama { $student }. Añade su correo tras el nombre.
people-bad-address = Eso no es una dirección de correo. Escríbela como ana@example.edu, o déjala en blanco.
answer-one-team = Es un solo equipo
answer-two-teams = Son dos equipos
answer-team-each-section = Uno en cada sección
answer-no-team = No es un equipo
answer-is-student = Es { $student }
answer-new-student = Es alguien nuevo
answer-in-team = En { $team }
answer-work-of = Seguir con el trabajo de { $team }
answer-no-work = Empezar sin nada
answer-drop = Darlos de baja
answer-keep = Mantenerlos
answer-alone = Trabaja sin equipo
answer-own-work = Seguir con su propio trabajo
change-added-to = { $student } entra en { $team }.
change-added = Se añade a { $student }, sin equipo.
change-dropped = Se da de baja a { $student }.
change-moved = { $student } pasa a { $team }.
change-alone = { $student } se queda sin equipo.
change-corrected = { $from } es ahora { $to }.
change-team-renamed = El equipo { $from } se llama ahora { $to }, y conserva su trabajo.
change-team-emptied = El equipo { $team } se queda sin miembros. Sus versiones se conservan.
change-judges-again = Cambian las reglas o los límites, así que se vuelven a juzgar las versiones de todos los equipos que han entregado ({ $teams }), y la clasificación empieza de nuevo.
change-of-languages = Una versión en un lenguaje no admitido deja de contar, también en los hitos pasados.
change-of-goal = El objetivo de { $name } pasa a ser { $goal }, así que puede contar otra versión de un equipo.
change-of-points-by-hand = Los puntos a mano ya dados en { $name } conservan su proporción: 3 de 5 pasa a ser 6 de 10.
change-of-order = Los hitos cambian de orden, y quedan así: { $names }.
change-removes-a-milestone = Esto quita { $name }. Sus notas quedan ocultas, y vuelven con un hito del mismo nombre.
change-to-a-past-deadline = El plazo de { $name } ya ha pasado. Lo que ya se entregó para él sigue contando.
change-outdates-marks = Las notas de { $name } pueden quedar desfasadas. Las publicadas no cambian hasta que vuelvas a publicar.
flag-same-code = el mismo código que { $others }, salvo formato y comentarios
flag-starter = el programa inicial, sin más cambios que de formato y comentarios
flag-no-source = un programa compilado sin su código
flag-holds-battleship = contiene una copia de battleship
flag-calls-battleship = contiene la orden `battleship join`, o usa un bot de la casa del paquete de Python
withheld-excluded = Sin nota: su entrega está excluida.
withheld-machine = Aún sin nota: necesita algo que falta en la máquina donde se corrige.
withheld-games-missing = Aún sin nota: faltan partidas por jugar.
withheld-in-doubt = Aún sin nota: no es seguro cuál es su trabajo.
withheld-excused = Sin nota: consta como exento en el libro de calificaciones.
withheld-awaits-points = Aún sin nota: faltan sus puntos a mano.
withheld-moved = Sin nota: estaba en otro equipo al vencer el plazo. Fija su nota en la página del hito.
marks-student = Estudiante
marks-problem = Problema
marks-flags = Para revisar
marks-no-hand-in = No entregó nada.
marks-no-scheme = No da puntos.
marks-none-known = No se sabe que ninguna entrega sea suya.
marks-none-yet = Aún no tienes nota en esto. Tu profesor sabe por qué.
marks-not-in-the-roster = Este estudiante no está en la lista.
marks-not-final = Las notas aún pueden cambiar
marks-has-a-draft = El libro de calificaciones tiene un borrador que no se llegó a entregar.
marks-address = Correo
marks-number = Número
marks-section = Sección
marks-need-rules = `[marks]` da puntos por `shooting` o `league`, pero el archivo no indica `rules`. Con las habituales, `course`, esas notas son casi pura suerte. Escribe `rules = "classic"` al principio del archivo, o `rules = "course"` si de verdad quieres esas
marks-late-percent = Tardanza (% menos)
marks-version = Versión
marks-comment = Comentario
marks-overridden = Fijada por el equipo docente: { $reason }
marks-bad-points = Escribe un número de 0 a { $most }.
marks-comment-too-long = Un comentario tiene como mucho { $most } caracteres. Acórtalo.
marks-review-has-changed = Alguien ha dado puntos o un comentario a este equipo desde que abriste la página, así que los tuyos no se han guardado. Copia tu comentario y recarga la página.
marks-have-changed = Las notas han cambiado desde que abriste la página, así que no se ha publicado nada. Vuelve a mirarlas.
marks-step-mark = 1. Calificar
marks-step-read = 2. Leer el código
marks-step-publish = 3. Publicar
marks-step-gradebook = 4. Canvas o Moodle
marks-marked-at = La última calificación empezó el { $time }.
marks-needs-no-games = Sus puntos no necesitan partidas, así que es rápido.
marks-publish = Publicar
marks-publish-means = Cada estudiante verá su nota, sus partes, el comentario y sus partidas. ¿Publicar?
marks-publish-out-of-date = Estas notas están desfasadas. ¿Publicarlas de todos modos?
marks-unpublished = Los estudiantes aún no ven nada.
marks-published = Publicado, tal como está aquí.
marks-published-with-changes = Publicado, pero { $count ->
        [one] un estudiante aún no ve
       *[other] { $count } estudiantes aún no ven
    } lo último.
marks-blanks = Estudiantes aún sin nota: { $count }.
marks-withdraw = Volver a ocultar
marks-withdraw-means = Los estudiantes dejarán de ver estas notas, y nuevas partidas podrán bajarlas. ¿Ocultarlas?
marks-remarks = Observaciones
results-marks = En { $file } está la nota de cada estudiante.
results-gradebook = Para subir las notas, importa { $path }.
results-feedback-zip = Para repartir las páginas, sube { $path }.
results-flags = Revisa esto antes de poner las notas:
results-absent = No han entregado nada:
results-doubts = Esto está en duda, y no se adivina ninguna nota. Corrige la lista, o añade una tabla [[team]] con `hand_in` y `students` o `exclude`:
results-withheld = Las notas de estos equipos o estudiantes quedan en blanco:
results-excluded = { $name } está excluido y no juega.
results-little-room = Estas reglas dejan poco margen a la habilidad: `expert` solo necesita { $shots } disparos menos que el programa inicial. Para distinguir unos programas de otros, usa rules = "classic".
results-taken-in = Lo que se ha incorporado:
results-advice = Ten en cuenta:
results-moodle-order = En Moodle, sube primero la hoja de calificaciones y después la retroalimentación, y marca la casilla que permite actualizar los registros modificados más recientemente en Moodle que en la hoja. Si no, Moodle se salta notas.
results-doubts-of-a-class = Esto está en duda; mira la página Personas:
dry-run-excluded = está excluido
dry-run-pages = En { $dir }/teams hay una página para cada equipo.
team-forfeit-in-game = Su primera descalificación: la partida { $game }, contra { $opponent }
team-forfeit-in-check = Fue descalificado en la partida de prueba
team-forfeit-in-measure = Fue descalificado con la flota { $fleet } de su medición
team-mean-shots = Necesita { $mean } ± { $reach } disparos para hundir una flota, medido con { $fleets } flotas y descontada la suerte.
team-level = Apunta como el bot incorporado { $level }.
team-level-between = Apunta al menos como el bot incorporado { $low }, y como mucho como { $high }, que es más fuerte.
team-level-at-most = Apunta como mucho como el bot incorporado { $high }.
team-level-none = Son más de los que necesita cualquier bot incorporado.
team-fleets-forfeited = No terminó con { $forfeits } de { $fleets } flotas: falló o se rindió. Esas no entran en su media, así que arregla eso antes que la puntería.
team-mark-out-of = { $points } de { $most }
team-mark-plays = Terminó { $finished } de { $games } partidas, entre la liga y su medición. No cuentan las que interrumpió un rival.
team-mark-shooting = Sus { $mean } disparos son el { $percent } % del camino entre los { $starter } del programa inicial y los { $expert } de expert. Hundió { $fleets_sunk } de { $fleets } flotas.
team-mark-not-measured = Hundió muy pocas flotas para poder medirlo.
team-mark-league = Ganó { $points } de { $games } puntos.
team-mark-walkover = No ha tenido rival, así que esto va por las partidas que ha terminado.
team-mark-goal-met = Cumple el objetivo.
team-mark-goal-missed = No cumple el objetivo.
team-mark-by-hand = Los da el profesor, al leer su código.
team-mark-percent-off = −{ $percent } %
team-mark-late = Se entregó después del plazo.
grades-heading =
    { $column ->
        [name] equipo
        [built] compila
        [games] partidas
        [finished] terminadas
        [wins_by_play] ganadas jugando
        [wins_by_forfeit] ganadas por fallo del rival
        [rejections] rechazos
        [shots] disparos
        [shots_low] disparos (mínimo)
        [shots_high] disparos (máximo)
        [level] nivel
        [rating] puntuación
        [student] estudiante
        [hand_in] entrega
        [problem] problema
        [flags] avisos
        [level_low] nivel (mínimo)
        [level_high] nivel (máximo)
        [fleets] flotas
        [fleets_forfeited] flotas con fallo
        [mark] nota
       *[other] { $column }
    }
grades-built =
    { $built ->
        [yes] sí
       *[other] { $built }
    }

## A class and its site

deadline-unreadable = escribe el plazo como "2027-01-15 23:59 Europe/Madrid"
deadline-day-or-month = cualquiera de los dos números podría ser el día o el mes; empieza por el año, como en 2027-03-02
deadline-without-zone = el plazo necesita su zona horaria; añade una como Europe/Madrid, America/Lima o -05:00
deadline-unknown-zone = { $zone } no es una zona horaria que conozca esta máquina; escribe una como Europe/Madrid, America/Lima o -05:00
class-file-intro = Los ajustes de una clase. Cámbialos aquí o en el sitio, que los aplica sin reiniciar.
    Se puede añadir cualquier clave del archivo de un torneo.
class-file-deadline = El último minuto en que se puede entregar, con su zona horaria, y cuántas veces al día.
class-file-roster = Tus estudiantes, con una columna de equipos. También puedes subirla en tu página.
class-file-rules = Con "classic" se nota la habilidad: un buen bot necesita 20 disparos menos que el programa inicial.
    Con "course" necesita 2 menos, y la suerte decide casi todas las partidas.
class-file-limits = Los segundos para cada jugada y los megabytes para cada programa.
class-file-final = Al calificar un hito: las partidas de cada pareja, y cuántos equipos llegan a la final.
class-file-marks = Los puntos: por terminar sus partidas, por necesitar pocos disparos y por ganar a los demás.
class-with-submissions = los equipos de una clase entregan en su sitio; quita `submissions` e importa la descarga en la página del profesor
class-needs-sandbox = el sitio de una clase ejecuta lo que le envían, así que solo se abre con aislamiento, y aquí no se puede crear. { $remedy }
class-not-there = { $folder } no contiene una clase; créala con `battleship class new`
class-folder-in-use = { $folder } ya contiene otra cosa; indica una carpeta nueva
class-still-judging = todavía no se sabe con qué versión juegan estos equipos: { $teams }. Repite esto cuando el sitio haya juzgado y medido sus versiones, o elige una versión en la página de cada uno
import-done = Versiones nuevas: { $versions }.
import-nothing-new = { $name } no tiene en ella ningún programa nuevo.
import-new-version = { $name } tiene su primera versión, de { $hand_in }.
import-some-wait = Algunas entregas esperan tu respuesta, en la página Personas.
site-not-found = Aquí no hay nada. Puede que la dirección esté mal escrita, o que ya no valga.
site-machine-failed = El servidor ha fallado, sin culpa tuya, y no se ha cambiado nada. La página del profesor dice por qué. Inténtalo más tarde.
site-pick-does-not-play = No se puede elegir una versión que no se compiló o que está retirada.
site-you-are-excluded = El profesor ha excluido a este equipo.
site-too-late = El plazo terminó el { $deadline }. Solo el profesor puede ampliarlo.
site-too-many-today = Cada equipo puede entregar { $most } veces al día. Todavía puedes ejecutar tu programa, y entregarlo mañana.
site-team-disk-full = Con esto, las versiones de tu equipo ocuparían más de { $most } MB. Borra los archivos de versiones antiguas en la página de tu equipo, y entrega solo el código.
site-files-are-needed = Estos archivos deben quedarse: su versión está en uso, espera su veredicto o se guarda para el profesor.
site-too-many-teams = Una clase tiene como mucho { $most } equipos.
site-too-many-members = Un equipo tiene como mucho { $most } miembros.
site-needs-a-reason = Escribe el motivo.
site-extension-not-later = La prórroga debe ser posterior al plazo de la clase.
site-bad-name = El nombre { $fault }.
site-name-taken = Ya hay un equipo llamado { $name }. Elige otro nombre.
class-made = La clase está en { $dir }. Ejecuta `battleship class open { $dir }`, y su sitio te guía en lo demás.
class-backed-up = { $copy } es una copia completa. Para restaurarla, ábrela como abrirías la clase.
class-backed-up-but = { $copy } tiene todo lo demás. Para restaurarla, ábrela como abrirías la clase.
class-backup-lacks-path = class.toml nombra { $path }, una ruta que sale de la carpeta de la clase. La copia también la necesita ahí, así que guárdala de otro modo.
class-backup-lacks-class = { $path } es otra clase o una copia anterior, y no se ha copiado.
class-backup-failed = no se ha hecho ninguna copia: { $cause }
class-backup-misses = la clase necesita { $path }, que falta
class-backup-loop = es un enlace a una carpeta que lo contiene
class-never-opened = los enlaces necesitan la dirección del sitio; ejecuta antes `battleship class open { $dir }`
class-teachers-link = El enlace del profesor, que no debes compartir: { $link }
class-own-certificate = El sitio usa un certificado propio, así que los navegadores avisarán. `submit` lo comprueba con el enlace.
class-only-this-machine = Solo se puede entrar desde esta máquina. Para tus estudiantes, ábrelo con --web 0.0.0.0:{ $port }.
class-stays-open = El sitio está abierto hasta que pulses Ctrl-C.
class-with-team-tables = Las tablas [[team]] de class.toml no se tienen en cuenta. En el sitio de una clase, resuelve las dudas en la página Personas, y excluye a un equipo desde su página.
class-has-doubts = Dudas sobre la lista: { $count }. Resuélvelas en la página Personas del sitio.
class-has-no-live-games = Nadie puede conectarse ni jugar en vivo en este sitio: { $cause }. Corrígelo, o aparta la carpeta live-games, y vuelve a abrir el sitio.
class-awaiting-choices = Esperando los veredictos y las mediciones que deciden con qué versión juegan estos equipos: { $teams }.
class-lacks-the-windows-program = Los equipos con Windows no tienen programa que descargar de este sitio. Pon battleship.exe, del paquete para Linux o para Windows, junto al programa del propio sitio.
site-lacks-the-windows-program = Los estudiantes con Windows pueden usar este sitio, pero no tiene un battleship.exe que descargar. Quien lo aloja puede añadirlo.
tls-unusable = { $file } no sirve para HTTPS ({ $cause }); indica un certificado y su clave privada, ambos en PEM
submit-not-a-link = eso no es el enlace de una clase; pega entero el que te dio tu profesor, y después indica el programa
submit-not-a-teams-link = ese enlace no es de un equipo; ábrelo en un navegador
submit-wrong-certificate = { $url } tiene un certificado distinto del que espera el enlace, así que no se ha enviado nada; comprueba que has pegado el enlace entero o pídeselo de nuevo a tu profesor
submit-unreachable = { $url } no responde: { $cause }. Comprueba tu conexión y que el sitio esté abierto; no pasa nada por enviar otra vez los mismos archivos
submit-unreachable-by-proxy = { $url } no responde a través del proxy { $proxy }: { $cause }. Si el sitio está en tu propia red, añade su dirección a NO_PROXY; no pasa nada por enviar otra vez los mismos archivos
submit-strange-answer = { $url } ha respondido { $status }, y no como el sitio de una clase; inténtalo de nuevo o avisa a tu profesor
submit-not-sent = no se ha entregado nada
submit-received = El sitio lo ha recibido como versión { $version }.
submit-verdict-unknown = la versión { $version } está entregada y tu página mostrará su veredicto. De momento: { $cause }
submit-does-not-play = la versión { $version } no juega
submit-chosen = Tu equipo juega con la versión { $number }.
submit-not-chosen = Tu equipo sigue jugando con la versión { $number }. Puedes cambiarlo en su página.
submit-being-measured = Se están midiendo sus disparos. Síguelo en tu página, en { $url }, o añade --measure.
submit-misses-the-goal = la versión { $version } está entregada, pero no cumple el objetivo
submit-counts = La versión que cuenta para él es la { $number }.
submit-watch-the-run = Mira la partida en { $url }
submit-only-tried = No se ha entregado nada. Para entregarlo, quita --try.
submit-add-late = { $advice } Para ello, añade --late.
submit-run-fails = el programa falla en el sitio; mira los hallazgos
verdict-queued = { $ahead ->
        [0] la siguiente en la cola
       *[other] en la cola, detrás de { $ahead }
    }
verdict-building = compilando
verdict-checking = en pruebas
verdict-no-program = no tiene programa
verdict-not-built = no compila
verdict-forfeits = falla al jugar
verdict-plays = juega
verdict-outdated = por evaluar de nuevo
verdict-measuring = Midiendo sus disparos: { $done } de unas { $total } flotas.
verdict-failures = falla el { $percent } % de sus partidas medidas
verdict-not-yet-measured = Reemplazará a la versión en uso cuando se haya medido, si no falla más a menudo que ella.
verdict-fails-more-often = Falla más a menudo que la versión en uso, así que no la ha reemplazado. Rendirse cuenta como fallar. Aun así se puede elegir.
verdict-meets-the-goal = cumple el objetivo
verdict-meets-the-goal-of = cumple el objetivo de { $name }
verdict-misses-the-goal = no cumple el objetivo
verdict-wrong-language = en un lenguaje no admitido
state-plays = { $count ->
    [one] juega
   *[other] juegan
}
state-newest-fails = { $count ->
    [one] juega con una versión anterior
   *[other] juegan con una versión anterior
}
state-fails = { $count ->
    [one] falla
   *[other] fallan
}
state-waiting = { $count ->
    [one] espera veredicto
   *[other] esperan veredicto
}
state-absent = sin entrega
state-excluded = { $count ->
    [one] excluido
   *[other] excluidos
}
state-lacks = { $count ->
    [one] le falta algo
   *[other] les falta algo
}
state-meets-the-goal = { $count ->
    [one] cumple el objetivo sin jugar
   *[other] cumplen el objetivo sin jugar
}
state-misses-the-goal = { $count ->
    [one] aún no cumple el próximo objetivo
   *[other] aún no cumplen el próximo objetivo
}
site-too-busy = El sitio tiene demasiadas entregas en curso. Inténtalo dentro de un momento.
site-only-https = Este sitio solo usa HTTPS. Abre su enlace tal como te lo dieron, con https:// delante.
site-only-late = Todos los plazos han pasado, pero aún se admiten entregas tardías, con penalización. Entrégalo como tardío.
site-request-failed = Esta petición ha fallado en el servidor. El resto del sitio sigue funcionando.
site-too-many-requests = Son demasiadas peticiones. Espera unos segundos.
site-other-origin = Solo las páginas de este sitio pueden pedir esto.
site-unknown-origin = El sitio no conoce la dirección de la página que envió esto, así que no se ha cambiado nada. Si es la página de tu clase, dile a tu profesor que dé esa dirección a `battleship class open` con --url.
site-needs-a-link = Para entrar, abre el enlace que te dio tu profesor.
site-unknown-link = Este enlace está incompleto, se ha cambiado o es de alguien que ha dejado la clase. Pide el tuyo a tu profesor.
site-not-done = No se ha podido
site-no-answer = El sitio no ha respondido. Lo que escribiste sigue aquí, así que vuelve a intentarlo en un momento.
site-back = ← Volver
site-previous = ← Anteriores
site-next = Siguientes →
site-my-team = Mi equipo
site-teams = Equipos
site-log = Registro
site-register = Inscribe a tu equipo
site-register-once = Solo debe hacerlo uno de vosotros. Cada miembro tiene su propio enlace.
site-deadline = El plazo termina el { $deadline }.
site-uploads-left = { $count ->
        [0] Hoy no quedan entregas.
        [one] Hoy queda 1 entrega.
       *[other] Hoy quedan { $count } entregas.
    }
site-kit = El kit
site-kit-holds = Para trabajar en tu computadora: el enunciado, la guía, el protocolo y un programa que ya juega, en:
site-your-link = Tu enlace
site-link-is-a-key = No lo compartas. Quien lo tenga puede entregar en tu nombre.
site-link-has-ended = Este navegador ya no tiene la sesión abierta. Vuelve a abrir tu enlace. Si se ha cambiado, pide el nuevo a tu profesor.
site-from-a-terminal = Para entregar desde una terminal:
site-drop-here = Para entregar archivos de tu computadora, suéltalos en este recuadro: un archivo, varios, una carpeta o un zip.
site-choose-files = Entregar archivos
site-choose-folder = Entregar una carpeta
site-hand-in = Entregar
site-upload-failed = La entrega se ha interrumpido. Envíala de nuevo; si ya había llegado, no contará dos veces.
site-upload-too-large = Una entrega puede tener { $most } MB y { $files } archivos. Envía solo el código, sin lo que generan el compilador o el editor.
site-file-too-large = Este formulario admite hasta { $most } MB y { $files } archivos. Comprueba que has elegido el archivo correcto.
site-too-many-uploads = Hay demasiadas entregas en curso. Deja que terminen e inténtalo de nuevo.
site-no-file = No se ha enviado ningún archivo. Elige antes tu programa.
site-bad-file-name = { $name } aparece dos veces o tiene un nombre demasiado largo. Cámbialo o envía un zip.
site-no-version = Todavía no hay ninguna entrega.
site-no-live-games = Este sitio no tiene partidas en vivo por ahora. Avisa a tu profesor, que verá la causa en su página.
site-version = Versión { $number }
site-progress = Progreso
site-whole-verdict = El veredicto completo, con sus registros, resultados y análisis
site-plays-with = Juega con la versión { $number }
site-provisional = provisional
site-provisional-means = Es provisional, porque ha jugado pocas partidas.
site-picked = Se ha elegido la versión { $number }, así que una más nueva no la sustituye.
site-unpick = Dejar que la reemplacen versiones nuevas
site-pick = Jugar con esta
site-chosen = en la liga
site-history = Versiones
site-chart-shots = Disparos para hundir una flota; mejor cuantos menos
site-chart-rating = Elo
site-chart-intervals = Cada barra indica dónde puede estar la cifra real. Si dos barras se solapan mucho, la diferencia puede ser suerte.
site-shots = { $shots } disparos
site-verdict = Veredicto
site-source = Código
site-read-the-source = Leer su código
site-download = Descargar
site-not-shown = No es texto, o es demasiado largo para mostrarlo. Está en la descarga.
site-machine-fault = Un fallo de la máquina, el { $time }. Pásaselo a quien aloja el sitio:
site-queue = La cola:
site-ladder-rests = La liga descansa hasta que algo cambie.
site-ladder-plays = La liga está jugando.
site-ladder-means = Una versión es provisional hasta que tiene { $games } partidas contra las que juegan ahora. Esta clasificación no cuenta para la nota.
site-all-links = Descargar el enlace de cada estudiante
site-add-team = Añadir un equipo
site-team-name = Nombre del equipo
site-members = Sus miembros, uno en cada línea, por nombre o correo. Quien esté en otro equipo lo deja.
site-open-registration = Dejar que los equipos se inscriban
site-close-registration = Cerrar la inscripción
site-registration-link = Quien tenga este enlace puede inscribir un equipo:
site-import = Importar una descarga
site-import-means = Un zip de Moodle, Canvas o similar. Una entrega que no sea de nadie, o cuyo equipo ya tenga una versión, espera tu respuesta.
site-import-needs-a-zip = Eso no es un zip. Elige la descarga tal como la dio la plataforma.
site-import-for = Importarla para { $name }
site-for-the-teacher = Para el profesor
site-to-the-teachers-forms = Darle una prórroga, o excluirlo
site-rename = Renombrar
site-own-deadline = Escribe su propio plazo como { $example }. Déjalo vacío para el de la clase.
site-extensions = Prórrogas
site-extend = Fijar el plazo
site-reason = Motivo de la exclusión
site-exclude = Excluir
site-readmit = Readmitir
site-play-again = Compilarlo y jugarlo de nuevo
site-play-again-means = Se compilará, se probará y se medirá de nuevo, y volverá a empezar en la liga.
site-play-in-the-browser = También puedes jugar a mano, en el navegador.
site-replace-link = Cambiar los enlaces de sus miembros
site-replace-link-means = El enlace anterior dejará de funcionar y se cerrarán todas sus sesiones.
site-log-holds = Quién ha entregado, quién ha cambiado, y qué ha hecho o leído el profesorado.
site-log-is-empty = Aún no ha pasado nada.
marking-plays-fresh-games = La versión de cada equipo juega partidas nuevas contra todas las demás. No cuenta nada de la clasificación.
marking-begin = Calcular las notas
marking-update = Actualizar las notas
marking-afresh = Repetir todas las partidas
marking-failed = Se ha detenido antes de terminar.
marking-final-is-in-the-standings = Muestra la fase final desde la Clasificación, donde nada es privado
site-projector = La fase final, para el proyector
site-downloads = Todas las descargas
site-too-many-assistants = Una clase tiene como mucho { $most } ayudantes.
site-not-your-team = Ya no estás en ese equipo, así que no se ha entregado nada. Recarga la página.
site-not-understood = No existe esa página o esa partida, o el formulario estaba incompleto. No se ha cambiado nada.
site-people = Personas
site-students = Estudiantes: { $count }
site-search = Nombre o equipo
site-nobody-passes = No hay nadie así.
site-filter = Mostrar
site-alone = Sin equipo
site-dropped = de baja
site-unlisted = no está en la lista
site-in-section = Sección { $section }
site-all-sections = Todas las secciones
site-doubts = Dudas: { $count }
site-doubts-mean = No se adivina nada. Hasta que respondas, las notas que dependan de una duda quedan en blanco.
site-doubts-wait = Dudas que esperan la respuesta del profesor: { $count }
site-put-in-a-team = Asignarle un equipo
site-roster = Subir una lista
site-roster-in-use = La lista es { $file }.
site-roster-means = Tu lista de estudiantes, en CSV o xlsx, o la exportación del libro de calificaciones de Canvas o Moodle
site-roster-preview = Ver qué cambiaría
site-roster-confirm = Usar esta lista
site-cancel = Cancelar
site-roster-doubts-mean = Todavía no cambian nada. Podrás responder a cada una cuando la lista esté en uso.
site-roster-changes = Cambios: { $count }
site-begin-with-a-roster = Sube tu lista de estudiantes
site-add-student = Añadir un estudiante
site-student-name = Nombre
site-assistants = Ayudantes: { $count }
site-assistants-mean = Un ayudante sigue a los equipos de sus secciones, lee su código, elige o retira versiones, da prórrogas, excluye, y da y fija sus notas. No puede publicar ni cambiar personas ni ajustes.
site-assistant-sections = Solo estas secciones; no marques ninguna para todas
site-add-assistant = Añadir un ayudante
site-assistant-exists = { $name } ya es ayudante, de otras secciones. Usa otro nombre, o quítalo primero y envíale su nuevo enlace.
site-remove-assistant = Quitar
site-remove-assistant-means = Su enlace dejará de funcionar.
site-dormant-team = { $name } (sin miembros)
site-dormant-means = Este equipo no tiene miembros, así que no está en la clasificación ni en las notas. Sus versiones se conservan: pasa a él un estudiante para recuperarlo.
site-dropped-means = Este estudiante está de baja. Su enlace no abre nada, y no recibe nota.
site-move-means = Cámbialo a otro. Las versiones se quedan en el equipo que las entregó.
site-move = Cambiar
site-bring-back = Readmitir
site-their-link = Su enlace
site-replace-their-link = Cambiar su enlace
site-drop = Dar de baja
site-drop-means = { $student } pierde las páginas de su equipo y no recibe nota. Podrás readmitirlo. Los compañeros a quienes inscribió reciben enlaces nuevos, que debes enviarles.
site-anothers-page = Esa página era de otro enlace o de otro equipo que el que tiene ahora este navegador, así que no se ha hecho nada. Vuelve a abrir tu enlace y repítelo.
site-anothers-tab = Esta página está desfasada: se ha abierto otro enlace en este navegador, o ha cambiado tu equipo. Vuelve a abrir tu enlace.
site-withdrawn = retirada
site-withdraw = Retirar
site-restore = Recuperar
site-delete-files = Borrar sus archivos
site-delete-files-means = ¿Borrar para siempre los archivos de esta versión? Conserva sus resultados, y ya no se podrá elegir.
site-files-deleted = archivos borrados
site-members-yourself-first = Sus miembros, uno en cada línea, empezando por ti
site-registered = El equipo está inscrito. Cada uno entra con el enlace que le dé el profesor.
site-pass-this-on = El enlace de { $name }. Pásaselo solo a esa persona:
site-shared-link-means = Sus miembros aún pueden entrar con un enlace compartido, que no dice quién es quién. Deja de valer en cuanto uno se va.
site-end-shared-link = Anular el enlace compartido
site-lack-for-the-team = Esta entrega no cuenta para el límite del día, y el profesor la ve en la página de la clase.
site-lack-for-the-staff = Lo que se instale cuenta al reiniciar el sitio. Hasta que esta versión juegue, o lo resuelvas, la nota del equipo queda en blanco.
site-own-fault = Es un error del equipo
site-lack-is-own = El profesor ha resuelto que lo que le falta debía entregarlo el equipo, así que cuenta como una entrega de ese día.
site-machines-fault = Deshacer: la máquina debería tenerlo
site-pick-forfeits = Esta versión falló en su comprobación. Si la eliges, es la que cuenta, y ninguna más nueva la reemplaza hasta que lo deshagas.
site-pick-too-late = El plazo de ese hito ha pasado, o es anterior a esta versión. Ya solo puede elegirla el profesor.
site-pick-this = Elegir
site-teachers-player = Profesor
site-connect = Juega desde tu computadora
site-connect-means = Guarda battleship en la carpeta de tu proyecto, e inícialo allí desde una terminal. Luego ejecuta tu programa como siempre, incluso con un depurador. Estas partidas no cuentan para el puntaje ni para la nota.
site-connect-no-windows = Este sitio aún no tiene battleship para Windows. Pídeselo a tu profesor.
site-connect-opponents = Jugará con un bot integrado. Añade --against y un nivel, como expert, o el nombre de otro equipo.
site-program-for = Descarga battleship para { $system }
site-takes-no-late-work = Ahora no se admiten entregas tardías para eso, así que no se ha entregado nada. Entrégalo como siempre, para el próximo hito.
site-late-costs-more = Ha empezado otro día, y entregar tarde cuesta ahora el { $percent } % de la nota. No se ha entregado nada. Recarga la página para entregar con esa penalización.
site-late-heading = Entregar tarde para { $name }
site-late-means = El plazo era el { $deadline }. Si cuenta esta versión, toda la nota pierde esa parte. Puedes volver a una que llegara a tiempo, en Hitos.
site-late-already-met = La versión { $number } llegó a tiempo y ya cumple el objetivo, así que entregar tarde puede bajar tu nota.
site-late-button = Entregar tarde, con un { $percent } % menos de nota
site-statement = Enunciado
site-marks = Notas
site-settings = Ajustes
site-save = Guardar
site-milestones = Hitos
site-teams-page = La página del equipo
site-version-counts = Cuenta la versión { $number }
site-version-for = La versión que cuenta para { $name }
site-newest-that-meets = La última que lo cumpla
site-bot-means = Es un bot de los ajustes de la clase. Juega en la clasificación, y no entra en ninguna nota ni en la final.
site-next-milestone = El próximo hito es { $name }.
site-download-the-kit = Descargar el kit
site-watch-the-failure = Ver la partida en la que falló
site-latest-game = La última partida
site-level = La versión { $number } hunde una flota en { $mean } ± { $reach } disparos.
site-go-in = Entrar en la clase
site-come-in = Entra con tu enlace
site-signed-out = Has cerrado la sesión
site-signed-in-already = Ya tienes la sesión abierta, y sigue abierta. Este enlace es para estudiantes que aún no tienen equipo. Para usarlo, cierra antes la sesión o ábrelo en una ventana privada.
site-form-too-large = Ese formulario tiene más texto del que admite el sitio, así que no se ha cambiado nada. Acórtalo.
site-links-replaced = { $count ->
    [one] El enlace anterior ya no funciona. Envía este nuevo:
   *[other] Los enlaces anteriores ya no funcionan. Envía a cada estudiante el suyo:
}
site-none-left-before-the-deadline = Cada equipo puede entregar { $most } veces al día y el plazo termina hoy, así que no te quedan entregas para él. Todavía puedes elegir una de las versiones que has entregado.
site-extended-to = Plazo ampliado hasta el { $deadline }
deed-added = Añadido
deed-renamed = Renombrado de { $from } a { $to }
deed-members = Sus miembros pasan a ser: { $names }
deed-excluded = Excluido: { $reason }
deed-readmitted = Readmitido
deed-link = Enlace sustituido
deed-extended = Plazo ampliado hasta el { $deadline }
deed-extension-removed = Vuelve al plazo de la clase
deed-again = Evaluado de nuevo
deed-source = Leído el código de la versión { $version }
deed-logs = Leídos el veredicto y los registros de la versión { $version }
deed-imported = Importado { $file }. Versiones nuevas: { $versions }
deed-registration-opened = Inscripción abierta
deed-registration-closed = Inscripción cerrada
deed-began-marking = Empezó una calificación
deed-roster = { $file } pasa a ser la lista
deed-handed-in = Entregada la versión { $version }
deed-handed-in-late = Entregó tarde la versión { $version }
deed-picked = Elegida la versión { $version }
deed-unpicked = Las versiones nuevas vuelven a reemplazar a la anterior
deed-withdrew = Retirada la versión { $version }
deed-restored = Recuperada la versión { $version }
deed-files-deleted = Borrados los archivos de la versión { $version }
deed-link-of = Cambiado el enlace de { $name }
deed-shared-link-ended = Anulado el enlace compartido del equipo
deed-assistant-added = { $name } pasa a ser ayudante
deed-assistant-removed = { $name } deja de ser ayudante
deed-own-fault = Lo que le falta a la versión { $version } es un error del equipo
deed-machines-fault = Lo que le falta a la versión { $version } debe tenerlo la máquina
deed-gave-points = Dio { $points } puntos a mano a la versión { $version }
deed-commented = Comentó la versión { $version }, sin dar puntos
deed-set-mark = Fijó en { $total } la nota de { $student }: { $reason }
deed-unset-mark = Devolvió a { $student } la nota de su equipo
deed-published = Publicó las notas
deed-unpublished = Volvió a ocultar las notas
deed-settings = Cambiaron los ajustes
kit-statement-file = enunciado.txt
kit-task = Escribe un programa que juegue a Hundir la flota y hunda una flota con los menos disparos que pueda.
kit-rules = Las reglas
kit-limits = Los límites
kit-sandbox = Se ejecuta en Linux, en su propia carpeta, sin red y sin teclado.
kit-handing-in = Las entregas
kit-uploads = Puedes entregar { $count } veces al día, y { $most } MB cada vez.
kit-chosen = Una versión nueva cuenta cuando se ha medido, si no falla más a menudo que la que está en uso. También puedes elegir una tú.
kit-marks = «Funciona» es por terminar sus partidas, «Puntería» por necesitar menos disparos que el programa inicial, y «Liga» por sus puntos contra los demás equipos.
kit-compilers = Con qué se compila y se ejecuta
kit-class-file = Lo que esta clase pide a un programa, para `battleship check --class class.toml`.
kit-languages = Se admiten estos lenguajes: { $allowed }.
kit-own-statement-file = enunciado.md
kit-own-task = El enunciado de tu profesor está en { $file }.
kit-starter-plays = { $file } ya juega, así que empieza por él.
kit-commands = Un programa habla con el servidor mediante archivos, como explica { $protocol }.

    Pruébalo como lo hará el sitio:     battleship check { $file } --class class.toml
    Mídelo:                             battleship eval { $file } --class class.toml
    Entrégalo en tu página, o con:      battleship submit ENLACE { $file }

    Esas órdenes necesitan battleship, que la página de tu equipo ofrece en «Juega desde tu computadora».
kit-libraries-file = bibliotecas.txt
kit-libraries = En el sitio de la clase, un programa puede usar la biblioteca estándar de su lenguaje y las de abajo. No se descarga nada para él, así que entrega cualquier otra con tus archivos.
kit-guide = { $guide } explica cómo depurarlo y mejorarlo, y { $libraries } dice qué bibliotecas tiene el sitio.

## Commands

games-still-running = la partida { $id } sigue en juego, así que sus flotas son secretas; repite cuando acabe, o para su servidor
games-no-such-game = no existe la partida { $id }; `battleship games` las enumera
solo-new-record = ¡Nuevo récord!{ " " }
solo-best-scores = { $cheer }Lo mejor con este tablero y estos barcos: { $list }
solo-score-not-kept = Esta puntuación no se guarda ({ $why }). Con --state puedes elegir otra carpeta.
file-damaged = { $file } está dañado
play-games-not-kept = Estas partidas no se guardarán ({ $why }). Con --state puedes elegir otra carpeta.
play-unfinished-game = quedó una partida sin terminar con { $was }; empieza con esas reglas para seguirla, o añade --fresh para abandonarla
play-list-later = Para ver después tus partidas: battleship games --state "{ $state }"
play-ctrl-c-stops = Ctrl-C lo detiene.
check-name-a-program = indica un programa, así: battleship check bot.py
check-your-program = Tu programa
check-playing = Jugando contra el bot incluido { $check_opponent }, que se toma su tiempo en la última partida.
check-progress = Partida { $number } de { $games }: { $shots } disparos
check-games-kept = Las partidas quedan guardadas: mira `battleship games --dir { $out }`.
check-would-forfeit = sería descalificado en un torneo
check-passed = Terminó todas las partidas y no sería descalificado.
check-passed-with-findings = No sería descalificado, pero mira los avisos de arriba.
check-game = Partida { $id }: { $result }, tras { $shots ->
    [one] un disparo
   *[other] { $shots } disparos
}.
demo-no-temporary-folder = no se puede crear una carpeta temporal: { $cause }; indica en TMPDIR una en la que puedas escribir
demo-intro =
    Arrancan un servidor y dos equipos, { $first } y { $second }. Solo se hablan mediante archivos.
    Estos son el saludo, el primer barco y el primer disparo de { $first }:
demo-no-game = el servidor no ha guardado ninguna partida
demo-whole-game = La partida entera (x tocado, # hundido):
demo-process-failed = ha fallado un proceso de la demostración
demo-server-stopped = el servidor se ha detenido antes de acabar la partida
eval-out-without-program = --out guarda las partidas de un programa; indica uno
eval-all-forfeited = un programa fue descalificado en todas las partidas; mira los hallazgos
eval-does-not-build = { $name } no se puede medir hasta que dé un programa que funcione
eval-title = { $bot } con { $name }: { $games } partidas con la semilla { $seed }
games-none = No hay partidas.
games-running = en juego
games-superseded = { $result }; sustituida
games-only-newest = Estas son las primeras { $limit }; --limit muestra más.
games-title = Partida { $id }, { $began } UTC
games-fleet-completed = { $name } disparó sin colocar todos sus barcos, y el servidor los colocó.
init-cannot-write = no se puede escribir { $path }: { $cause }; elige una carpeta en la que puedas escribir
init-done =
    Se escribieron { $written } archivos y se dejaron { $kept } que ya existían.

      manual/README.md           juega a mano cualquiera de los dos lados
      examples/python/bot.py     un bot inicial; prueba: battleship check examples/python/bot.py
      examples/                  lo mismo en C++, Java, JavaScript y C#
      examples/tournament.toml   prueba: battleship tournament examples/tournament.toml --out results
join-score = En total: { $won } ganadas, { $drawn } empatadas, { $lost } perdidas.
join-seat-without-dialect = --seat es del dialecto seats; añade --dialect seats
kata-wrong-commands = órdenes incorrectas: { $wrong }; mira arriba
merge-duplicates = Se ignoraron { $duplicates } partidas repetidas.
merge-missing = faltan { $missing } partidas: { $named }; une también sus partes, o ejecuta el torneo con este --out
review-no-battle = { $name } aún no ha llegado a ninguna batalla; `battleship games ID` dice por qué
review-no-such-team = ningún equipo se llama { $wanted }; están: { $some }
serve-seats-with-play = el dialecto seats solo tiene dos jugadores, así que las páginas no pueden jugar en él; quita --play o --dialect
solo-ship-twice = --ships nombra un barco dos veces, pero solo hay uno de cada tipo; nombra cada uno una vez
web-no-such-folder = no existe la carpeta { $dir }; indica el --dir de un servidor o el --out de un torneo
eval-better = Es mejor que { $name }.
eval-worse = Es peor que { $name }.
eval-unclear = No está claro cuál es mejor. Si la diferencia es la que parece, --games { $games_needed } lo resolvería.
eval-forfeits = Descalificaciones: { $forfeits }
file-unreadable = no se puede leer { $file }: { $cause }; revisa su nombre y sus permisos
file-too-large = { $file } supera 1 MiB; comprueba que es el archivo correcto
input-too-large = la entrada en UTF-16 puede tener como mucho 1 MiB; envíala en UTF-8
no-home-folder = no tienes carpeta personal
rules-not-found = no hay reglas ni archivo con el nombre { $name }; elige entre { $presets }, o un archivo TOML
play-see-again = Para volver a verla: battleship replay { $id } { $flag } (o review)
play-game-not-kept = Esta partida no se guarda ({ $why }). Con --state puedes elegir otra carpeta.
program-needs-a-clock = un torneo siempre tiene reloj; da un --move-timeout y un --start-timeout mayores que cero y de hasta un día
program-not-found = no se encuentra { $line }; revisa su nombre o, si es una orden, escribe: battleship { $subcommand } -- { $line }
program-several-words = da un solo archivo o carpeta, o pon -- delante de una orden, así: battleship { $subcommand } -- { $line }
path-not-found = no se encuentra { $shown }; revisa su nombre
needs-a-terminal = este juego necesita una terminal; solo y kata pueden leer de una tubería
web-watch-at = Míralo en { $url }
web-play-at = Juega en { $url }
web-cannot-listen = no se puede escuchar en { $address }: { $cause }; elige otro puerto
web-stays-up = Las páginas siguen abiertas hasta Ctrl-C.
web-connect-with = Cada equipo ejecuta: battleship connect { $url }
web-lab-at = Para el proyector, con los botones de las rondas: { $url }
games-rejected-again = , una y otra vez
games-rejected = { $name }: { $request } fue rechazado{ $again }: { $message }: { $detail }
games-forfeit = { $name } pierde por descalificación: { $cause }{ $detail }.
program-output =
    { "  " }Su salida termina así:
    { $shown }
games-columns = ID | Inicio (UTC) | Primero | Segundo | Reglas | Disparos | Resultado
progress-built = Compilados { $done } de { $total } programas.
progress-checked = Comprobados { $done } de { $total } programas.
progress-played = Jugadas { $done } de { $total } partidas.
progress-playoff = Jugando la fase final; partidas hasta ahora: { $done }.
progress-measured = Medidas { $done } de { $total } flotas.
progress-time-left = Tiempo restante: { $time }, más o menos.
progress-waiting = Esperando a { $teams }.
check-debugging = Se repite esa partida con una compilación de depuración, para encontrar la línea.
check-conditions = Reglas: { $rules }, en { $grid }. Límites: { $limits }
demo-your-team = Tu equipo
demo-teams-link = El enlace de un estudiante: { $link }
demo-you = Tú
demo-milestone = Hito { $number }
demo-comment = Es claro y funciona. Dale al bucle que dispara su propia función.
replay-same = Esta ejecución es igual que la primera: la misma flota y los mismos disparos ({ $shots }).
replay-other-fleet = Esta ejecución empieza a diferir en su flota. Si no has cambiado ese código, usa BATTLESHIP_SEED como semilla de sus números aleatorios.
replay-other-shot = Esta ejecución empieza a diferir en su disparo { $number } (jugada { $move_number }): { $now } ahora, y { $then } entonces. Si no has cambiado ese código, usa BATTLESHIP_SEED como semilla de sus números aleatorios.
replay-goes-on = Esta ejecución hace los mismos disparos que la primera ({ $shots }) y sigue donde aquella terminó.
replay-ends-sooner = Esta ejecución hace los mismos primeros disparos ({ $shots }) y luego termina antes que la primera.
too-many-failed-games = cada ejecución guarda solo las primeras { $most }
failed-game =
    La partida { $id } queda guardada.
    { "  " }Para verla:     { $show }
    { "  " }Para repetirla: { $repeat }
failed-other-games = Allí quedan también estas, cada una con el lado del programa: { $ids }
failed-games-not-kept = No se guardan todas las partidas fallidas ({ $why }). Con --out se guardan todas.
replay-which-side = indica en qué lado juega el programa: --side first para { $first }, o --side second para { $second }
replay-has-no-seed = Esa partida no dio un BATTLESHIP_SEED a sus jugadores, así que solo se repiten las flotas y los disparos del rival.
replay-has-no-memory = Esa partida era parte de una serie. No se guarda la memoria del programa sobre las anteriores, así que empieza sin ella.
replay-no-such-move = la partida { $id } solo tiene { $all } jugadas; indica un --move que no pase de ahí
check-playing-again = Repitiendo la partida { $id }, con su semilla, sus flotas y los disparos de su rival.
check-passed-again = Terminó esa partida sin ser descalificado.
check-shows-little = Tan pocas partidas ({ $games }) dicen poco: un programa que falla el { $percent } % de sus partidas las pasaría la mitad de las veces. `battleship eval` juega muchas más.
check-stops-after-its-goal = No termina su partida, y este hito no lo pide.
check-misses-the-goal = no cumple el objetivo
serve-replay-alone = --replay tiene su propio rival y no guarda ninguna partida que mostrar; quita --opponent y --web
serve-replay-seed = Dale a tu programa la variable de entorno BATTLESHIP_SEED={ $seed }
serve-replay-ready = Listo. Ejecuta tu programa en { $mailbox }: cada saludo empieza de nuevo la partida { $id }, sin reloj. Ctrl-C lo detiene.
transcript-none = la partida { $id } no tiene transcripción; solo la tienen las de programas que ejecutó check, eval, play o una competición, y las que llegaron por connect
transcript-title = Partida { $id }: { $name }, con BATTLESHIP_SEED={ $seed }
transcript-legend = > una petición, tras el tiempo que gastó   < una respuesta   | lo que imprimió el programa
transcript-out-of-time = Se detuvo tras { $used } sin la petición que tocaba.
transcript-left-out = [Aquí se omite una parte, porque la transcripción sería demasiado larga.]
transcript-title-without-a-seed = Partida { $id }: { $name }
game-file-unreadable = { $file } no es una partida del sitio de una clase; descárgala de nuevo o indica una carpeta de partidas
game-file-of-another-game = { $file } contiene la partida { $found }; indica ese número
game-file-lacks-the-game = { $file } no tiene la partida { $id }; `battleship games { $file }` lista las que tiene
games-neither-id-nor-folder = { $word } no es el número de una partida ni una carpeta; `battleship games` muestra los números
games-none-pass = No hay ninguna partida así.
games-download = { $count ->
    [one] Descargar esta partida
   *[other] Descargar estas { $count } partidas en un archivo
}
games-run = ejecución
games-challenge = desafío
games-all = Todas
games-all-opponents = Todos
games-lost = Perdidas
games-failed = Perdidas por un fallo
games-version = Versión
games-result = Resultado
games-filter = Filtrar
games-own-failure = fallo propio
no-such-program-or-level = no se encuentra { $word }; indica un archivo, una carpeta o un bot incorporado: { $levels }
play-does-not-build = { $name } no puede jugar hasta que dé un programa que se ejecute
eval-baseline-shots = { $name }, con las mismas flotas, en disparos: { $shots }
eval-baseline-duels = { $name }, contra el mismo rival: { $wins } ganadas, { $draws } empatadas, { $losses } perdidas
eval-difference = Diferencia: { $mean } { $unit } (intervalo del 95 %: de { $low } a { $high })
eval-in-shots = disparos
eval-in-points = victorias cada 100 partidas
eval-built-in-bots = Los bots incorporados necesitan: { $means }
eval-little-room = Con estas reglas se nota poco la habilidad: expert solo necesita { $shots } disparos menos que el bot de partida. Prueba --rules classic.
eval-remembers-nothing = { $bot } aprende de su rival, pero aquí no recuerda nada de una partida a otra. Añade --series 100 para enfrentarte a toda su fuerza.
eval-opponent-forfeits = Descalificaciones de { $opponent }, que cuentan como victorias contra él: { $forfeits }

## Help and mistakes in a command line

help-battleship = Hundir la flota con archivos: un servidor, sus clientes y juegos para la terminal.
help-for-players = Para jugar
help-for-students = Para estudiantes que escriben un bot
help-for-teachers = Para docentes
help-for-everybody = Para todos
help-usage = Uso
help-commands = Órdenes
help-arguments = Argumentos
help-options = Opciones
help-running = Cómo se ejecuta el programa
help-examples = Ejemplos
help-default = por defecto: { $value }
help-choices = uno de: { $choices }
help-exit-codes =
    Códigos de salida:
      0    hecho, gane quien gane
      1    no se pudo hacer; una línea dice por qué
      2    la orden está mal escrita
      130  interrumpido antes del final
help-placeholder =
    { $word ->
        [ADDR] DIRECCIÓN
        [AGAIN] EQUIPO
        [COLS] COLUMNAS
        [COMMAND] ORDEN
        [COPY] COPIA
        [DIALECT] DIALECTO
        [DIR] CARPETA
        [FILE] ARCHIVO
        [FOLDER] CARPETA
        [HOST] MÁQUINA
        [LANG] IDIOMA
        [LEVEL] NIVEL
        [LINK] ENLACE
        [NAME] NOMBRE
        [OPTIONS] OPCIONES
        [ORDER] CRITERIO
        [PATH] RUTA
        [PROGRAM] PROGRAMA
        [ROWS] FILAS
        [SEAT] ASIENTO
        [SEED] SEMILLA
        [SHIPS] BARCOS
        [SIDE] LADO
        [TEAM] EQUIPO
        [TEXT] TEXTO
        [TIME] TIEMPO
        [TURNS] TURNOS
       *[other] { $word }
    }
help-help = Muestra esta ayuda
help-version = Muestra la versión
help-lang = El idioma: en o es [por defecto: el del sistema; en las líneas DETAIL de serve, en]
help-any-rules = Unas reglas de serie (course, no-touch, kata, solo, classic) o un archivo TOML
help-any-turns = Quién dispara después, en lugar de lo que digan las reglas
help-any-seed = Repite cada elección al azar
help-any-dir = El buzón: la carpeta que contiene in/ y out/
help-any-state = Dónde se guardan las partidas [por defecto: CARPETA/.battleship]
help-any-mine = Tus partidas de `battleship play`
help-any-json = Escribe JSON
help-any-id = La partida, con el número que le da `battleship games`
help-any-web = Sirve las páginas para espectadores: un puerto solo de esta máquina, o MÁQUINA:PUERTO
help-any-no-spoilers = No escribe ningún resultado, para que lo dé el proyector
help-any-hand-in = Un archivo fuente, un ejecutable, una carpeta o un zip
help-any-command = En su lugar: la orden que lo arranca, como la escribirías en su carpeta
help-any-class = Usa las reglas de este archivo del kit de tu clase
help-check-class = Usa las reglas, los límites y el objetivo de este archivo del kit de tu clase
help-eval-class = Usa las reglas y los límites de este archivo del kit de tu clase, y dice cuántos puntos vale el resultado
help-any-move-timeout = El tiempo para cada jugada
help-any-start-timeout = El tiempo entre el arranque y el saludo [por defecto: 10s, o el de una jugada si es mayor]
help-any-memory-mb = La memoria para todos sus procesos juntos
help-any-read = Otra ruta que puede leer
help-any-dialect = Qué dialecto habla [por defecto: standard]
help-any-tokens = La forma de los tokens [por defecto: uuid, o numeric en el dialecto seats]
help-any-no-pause = Déjalo correr mientras espera a su rival
help-any-no-sandbox = Deja que los programas accedan a todo lo que tú
help-any-replay = Vuelve a jugar esta partida guardada, con la misma semilla, las mismas flotas y los mismos disparos del rival
help-any-from = La carpeta que contiene esa partida, o su archivo del sitio de la clase [por defecto: tus partidas fallidas]
help-any-side = Qué lado de esa partida es el tuyo, si los dos eran programas
help-check = Prueba un programa como lo haría un torneo, y dice qué le falla
help-check-games = Cuántas partidas. Se detiene en la primera que pierda por fallo
help-check-out = Guarda todas las partidas en esta carpeta, para `games` y `replay`
help-check-json = Escribe los fallos y los hallazgos en JSON
help-check-dir = La carpeta de una ORDEN, que se ejecuta en una copia de ella
help-check-milestone = Con --class, comprueba el objetivo de este hito, y no el del próximo
help-class = Abre un sitio donde los equipos entregan y ven el veredicto
help-new = Crea la carpeta de una clase, con un class.toml para editar
help-new-dir = La carpeta de la clase
help-new-roster = Tus estudiantes y sus equipos: un CSV o xlsx, o lo que exportan Canvas o Moodle
help-open = Sirve su sitio hasta Ctrl-C, y escribe el enlace del docente
help-open-dir = La carpeta de la clase
help-open-web = Un puerto solo de esta máquina, o MÁQUINA:PUERTO, que solo sirve HTTPS
help-open-url = Cómo empiezan los enlaces, por ejemplo tras un proxy [por defecto: la dirección de esta máquina]
help-open-certificate = El certificado del sitio con su cadena, en PEM [por defecto: uno propio]
help-open-key = La clave privada de ese certificado
help-open-new-link = Da un enlace nuevo al docente, y cierra las sesiones del anterior
help-links = Escribe el enlace de cada equipo, como CSV
help-links-dir = La carpeta de la clase
help-backup = La copia entera, aunque esté abierta
help-backup-dir = La carpeta de la clase
help-backup-copy = Una carpeta nueva, que a su vez se puede abrir
help-completions = Escribe un script que completa órdenes y opciones en un shell
help-completions-shell = Qué shell. Pon la línea del ejemplo en su archivo de inicio
help-demo = Mira cómo un servidor y dos clientes de verdad juegan una partida en una carpeta temporal
help-demo-bot = Quién juega en los dos lados [por defecto: expert]
help-demo-web = Juega despacio, y lo muestra en un navegador [por defecto: un puerto libre]
help-demo-class = Usa las reglas de este archivo del kit de tu clase. Sin archivo, abre en su lugar el sitio de una clase de prueba, con algunos equipos jugando
help-eval = Mide un programa o un bot de la casa, con todos los núcleos
help-eval-bot = Mide en su lugar este bot de la casa [por defecto: expert]
help-eval-baseline = Lo compara con este programa o bot de la casa, ante las mismas flotas
help-eval-against = Juega partidas enteras contra este programa o bot de la casa, en lugar de hundir flotas al azar
help-eval-games = Cuántas partidas [por defecto: hasta que la media esté en ±1, como para una nota; 200 partidas enteras; 1000 para un bot de la casa; diez series; con --baseline, hasta estar seguro]
help-eval-series = Juega en series de N partidas, dentro de las cuales ambos lados recuerdan
help-eval-seed = La misma semilla da las mismas flotas [por defecto: una nueva, que se muestra]
help-eval-out = Guarda todas las partidas de un programa en esta carpeta, para `review` y `replay`
help-eval-jobs = Cuántas partidas de un programa a la vez [por defecto: las que aguante la máquina]
help-eval-dir = La carpeta de una ORDEN, que se ejecuta en una copia de ella
help-games = Lista las partidas guardadas, o muestra una terminada
help-games-id = La partida que mostrar, o la carpeta o el archivo cuyas partidas listar
help-games-team = Solo las partidas de equipos cuyo nombre contiene esto
help-games-limit = Como mucho tantas partidas [por defecto: una pantalla, o todas en JSON]
help-games-sort = Qué partidas van primero
help-games-transcript = Muestra cada petición y respuesta, el tiempo de cada jugada y lo que imprimió el programa
help-games-jsonl = Escribe partidas enteras en JSON, una por línea
help-init = Escribe los pasos a mano, los bots iniciales y un torneo de ejemplo, sin sobrescribir nada
help-init-dir = Dónde escribirlos
help-join = Juega como un equipo, a través de un buzón
help-join-team = El nombre del equipo, que también da nombre a sus archivos [por defecto: Jugador]
help-join-match-name = Juega solo contra un equipo que dé el mismo nombre
help-join-opponent = Juega contra este bot del servidor, en lugar de un equipo
help-join-bot = Quién coloca y dispara
help-join-games = Cuántas partidas seguidas. Un bot que aprende las recuerda todas
help-join-human = Juega tú, en la pantalla
help-join-fleet = Coloca estos barcos: uno como A-B1-H en cada línea
help-join-dialect = El dialecto del servidor
help-join-seat = Qué asiento ocupar en el dialecto seats
help-join-timeout = Se rinde si una respuesta tarda más; 0 para no poner límite
help-join-pace = Espera este tiempo tras cada disparo, para los espectadores
help-join-poll = Sondea out/ en lugar de vigilarla
help-join-quiet = Muestra solo los problemas y el resultado
help-join-show-files = Muestra la primera petición de cada tipo y su respuesta, tal como están en sus archivos
help-kata = Juega con órdenes: addPlayer, start, fire, endTurn, print
help-kata-file = Lee las órdenes de este archivo, en lugar del teclado o de una tubería
help-kata-rules = Toma el tablero y la flota de estas reglas de serie o de este archivo TOML
help-merge = Une los fragmentos de un torneo
help-merge-shards = Las carpetas --out de los fragmentos
help-merge-out = Dónde queda el conjunto
help-play = Juega una partida entera contra un bot o contra otra persona
help-play-bot = El rival: tu propio programa, o random, starter, hunter, density, expert, learner o admiral
help-play-hot-seat = Dos personas comparten el teclado
help-play-no-hints = Desactiva la tecla que muestra la probabilidad de cada casilla
help-play-state = Dónde se guardan las partidas terminadas [por defecto: tu carpeta de datos]
help-play-web = Juega en un navegador [por defecto: el puerto 8765, o uno libre]
help-play-fresh = Abandona las partidas que quedaron sin terminar en el navegador
help-replay = Recorre una partida guardada, paso a paso o de corrido
help-replay-chances = Empieza mostrando en el tablero la probabilidad de acierto, como la tecla C
help-replay-move-number = Empieza en esta jugada
help-review = Repasa una partida, o todas las de un equipo, como un entrenador
help-review-team = Resume las partidas de este equipo, con mapas de dónde coloca y dónde dispara primero
help-rules = Escribe unas reglas como archivo TOML comentado, para partir de él
help-rules-name = Unas reglas de serie (course, no-touch, kata, solo, classic), o un archivo que comprobar
help-serve = Arbitra cualquier número de partidas a través de un buzón
help-serve-dialect = seats sustituye al servidor del curso, con CARPETA/first y CARPETA/second
help-serve-opponent = Un equipo que no da MATCH ni OPPONENT juega contra este bot de la casa. Uno que aprende recuerda a cada equipo por su nombre
help-serve-move-timeout = Pierde quien tarde más en colocar o en disparar; 0 para no poner límite
help-serve-wait-timeout = Cuánto espera un jugador a su rival; 0 para no poner límite
help-serve-max-players = El máximo de jugadores sin terminar a la vez
help-serve-seed = Repite las flotas RANDOM y el bot de la casa; quien la conozca puede deducir esas flotas
help-serve-play = Deja jugar a las personas desde esas páginas, y a los programas con `connect`
help-serve-poll = Sondea in/ en lugar de vigilarla
help-serve-sync = Graba cada petición en el disco antes de responder, para que sobreviva a un apagón; off es para partidas de usar y tirar
help-serve-fresh = Retira a los jugadores que quedaron sin terminar la última vez
help-serve-practice = Juega la partida de manual/: token y rival fijos, sin reloj y sin guardar nada
help-solo = Encuentra una flota escondida, por puntos
help-solo-rows = De 8 a 10. Cualquiera de estas tres opciones se salta la pantalla de ajustes
help-solo-cols = De 8 a 10
help-solo-ships = Los que quieras de porta-aviones, acorazado y lancha, entre comas
help-solo-state = Dónde se guardan las mejores puntuaciones [por defecto: tu carpeta de datos]
help-submit = Entrega un programa en el sitio de tu clase, y muestra su veredicto
help-submit-link = El enlace de tu equipo
help-submit-program = Un archivo de código, una carpeta o un zip. El código de salida es 0 si cumple el objetivo de su hito, y 1 si no
help-submit-measure = Espera también a que se midan sus disparos
help-submit-json = Escribe el veredicto y los hallazgos en JSON
help-submit-late = Entrégalo para un hito cuyo plazo ha pasado, con su penalización
help-submit-milestone = Para cuál, si varios admiten entregas tardías
help-submit-try = Solo hace que el sitio juegue una partida con él. No es una entrega
help-submit-against = En esa partida, un bot de la casa, el equipo de un compañero o una de tus versiones, como v2 [por defecto: starter]
help-tournament = Celebra la competición de una clase, o la continúa
help-tournament-file = El archivo TOML del torneo, una carpeta o un zip de entregas, o la carpeta de una clase
help-tournament-out = Dónde quedan sus partidas y resultados
help-tournament-dry-run = Solo compila y prueba cada programa, y escribe una línea por cada uno; con --out, también sus páginas
help-tournament-update = Incorpora los equipos cambiados, nuevos y retirados y un `games` mayor, y juega solo lo necesario
help-tournament-again = Compila y hace jugar de nuevo a este equipo, aunque sus archivos sean los mismos; repítela para más equipos
help-tournament-since = Muestra cuánto cambió cada equipo desde el torneo de esta carpeta
help-tournament-jobs = Cuántas partidas a la vez [por defecto: las que aguanten los núcleos y la memoria]
help-tournament-shard = Juega solo esta parte de las partidas, para que `battleship merge` las una
help-tournament-milestone = Cuál de los hitos de una clase calificar
help-web = Muestra en un navegador las partidas de un servidor o de un torneo
help-web-dir = El --dir de un servidor, o el --out de un torneo
help-connect = Convierte esta carpeta en un buzón de un servidor de otra máquina
help-connect-address = La dirección del servidor, o tu enlace al sitio de una clase
help-connect-against = Con quién juega un programa que no nombra a nadie: un bot integrado o, en el sitio de una clase, otro equipo
help-connect-dialect = seats atiende a los clientes propios del curso, en DIR/first y DIR/second
help-connect-poll = Sondea in/ en vez de vigilarla
usage-mistake = error: { $mistake }; consulta --help
usage-unknown-argument = sobra el argumento '{ $typed }'
usage-unknown-command = no existe la orden '{ $typed }'
usage-perhaps = { $mistake }; quizá quieras decir '{ $meant }'
usage-wrong-value = '{ $typed }' no vale para '{ $argument }': { $remedy }
usage-no-value = a '{ $argument }' le falta su valor
usage-takes-no-value = '{ $argument }' no lleva valor
usage-missing = falta { $arguments }
usage-conflict = '{ $argument }' no se puede usar con '{ $others }'
usage-repeated = '{ $argument }' no se puede dar dos veces
usage-unreadable = no se entiende la orden
usage-choose = elige entre { $choices }
usage-whole-number = da un número entero
usage-number-between = da un número entero entre { $least } y { $most }
usage-duration = da segundos, o un número y una unidad, como 500ms, 30s o 10m
usage-address = da un puerto como 8080, o 0.0.0.0:8080 para que entren también otras máquinas
usage-url = da https://, una máquina y, si la hay, una ruta de letras sin tilde y cifras, como https://example.edu/barcos
usage-folder = da una carpeta, no una dirección web; para jugar en ese servidor, ejecuta `battleship connect { $address }`
usage-shard = escribe K/N con K entre 1 y N, como 2/8

## Comments in the files that init writes

example-starter = Un bot inicial.
example-run = Ejecútalo en la carpeta del buzón:
example-build = Compílalo con:
example-dotnet = Ponlo como Program.cs de `dotnet new console` y, en la carpeta del buzón:
example-team = { "[EQUIPO]" }
example-cell = columna y fila, ambas desde 1
example-from-one = Ambas cuentan desde 1.
example-ask = Envía una petición y espera su respuesta.
example-not-yet = aún no está, o Windows todavía lo retiene
example-no-server = No hay servidor. Ejecuta `battleship serve --opponent hunter` o `connect` en esta carpeta.
example-reserve = Reserva un nombre de archivo hasta que este programa acabe, acabe como acabe. Falso si lo tiene otra copia.
example-no-locks = donde no se puede bloquear nada, juega igualmente
example-own-name = Dos copias en una carpeta necesitan cada una su nombre de archivo.
example-keep-lock = se guarda, o el bloqueo acabaría
example-process-list = Node no puede bloquear un archivo, así que el nombre es del primer proceso de esta lista que siga en marcha.
example-signal-zero = la señal 0 solo pregunta
example-held = en Windows, otro programa lo tiene abierto un momento
example-delete = En Windows esto falla mientras otro programa tiene el archivo abierto, así que lo reintenta.
example-step = En Windows un paso falla mientras otro programa tiene el archivo abierto, así que lo reintenta.
example-patiently = Repite un paso hasta que sale. Una respuesta puede no estar aún, y Windows puede retener cualquier archivo un momento.
example-choose = Dispara junto a un acierto si puede, y si no, a cualquier casilla.
example-choose-first = Dispara junto a un acierto si puede, y si no, a la primera casilla nueva.
example-choose-take = Saca de `fresh` una casilla junto a un acierto si puede, y si no, la primera.
example-improve = ¡Mejóralo!
example-scope = la última casilla, como J-10
example-seed = para poder repetir una partida
example-getenv = sin esto, Visual Studio rechaza getenv
example-random = Como Math.random, que no admite semilla.
example-rules = unas reglas de serie, o un archivo de reglas
example-games = por cada pareja; se turnan para empezar
example-seconds = en segundos
example-secret = repite el torneo, y hace falta para los fragmentos; mantenla en secreto
example-relative = relativa a este archivo
example-after-building = Tras compilar
example-python-team = Inicial en Python
example-cpp-team = Inicial en C++
example-shards = Un fragmento por cada tarea de un array de Slurm. El archivo necesita un `seed`, y todos los nodos deben ver esta carpeta.
example-shard-again = Para acabar un fragmento interrumpido, envía de nuevo su tarea, como con --array=3.
example-shard-arguments = Los demás argumentos, como --update, se le pasan al torneo.
example-shard-count = El primer array fija el número de fragmentos. Una tarea que se reenvía sola es un array de una.
example-shard-disk = SQLite no es seguro en una carpeta compartida, así que se juega en el disco de este nodo y luego se copia de vuelta.
example-shard-signal = Una señal corta la primera espera, mientras el torneo aún deja que acaben sus partidas.

## Games in the terminal

battle-rules-key = reglas
battle-over = Fin de la partida. { $result }
battle-leave-keys = Enter salir
battle-versus = { $first } contra { $second }
battle-afloat = A flote: { $left } de { $all }
battle-enemy-ships = Barcos enemigos a flote: { $ships }
battle-enemy-ships-unsure = Barcos enemigos (hundidos sin identificar: { $count }): { $ships }
battle-chances = Décimas. Mejor: { $best }, { $percent }
battle-ships-may-touch = pueden tocarse
battle-ships-never-touch = no se tocan
battle-turns-hit-again = Quien acierta repite.
battle-turns-alternate = Un disparo por turno.
battle-turns-free = No hay turnos.
battle-sunk-shown = Un barco hundido se ve entero.
battle-sunk-hidden = Solo el disparo que hunde un barco se ve como #.
battle-ships = Los barcos { $touch }: { $lengths }.
online-no-server = No hay servidor. En el buzón, ejecuta `battleship serve --opponent hunter`.
online-waiting-for-opponent = Esperando a un rival
your-turn = Tu turno
online-shot-waits = { $turn }. { $cell } espera tu turno
online-waiting-for-server = Esperando al servidor
online-quit-keys = Ctrl-C salir
online-one-shot = Un disparo cada vez.
play-player = Jugador
play-numbered-player = Jugador { $number }
play-pass-keyboard = Pasa el teclado a { $name }.
play-cover-keys = Enter cuando el otro no mire   Ctrl-C salir
play-rematch-keys = R revancha   Enter salir
play-fire-keys = Dispara: B3 Enter, flechas y Espacio, clic  Tab pista  ? reglas  Esc rendirse
replay-running = En marcha a velocidad { $speed }
replay-paused = En pausa
replay-move = Jugada { $shown } de { $all }. { $state }
replay-keys = Flechas paso  Espacio marcha/pausa  +/- velocidad  C probabilidad  Q salir
replay-needs-from = la partida { $id } no está entre las partidas fallidas que se guardan en esta computadora; indica su carpeta o su archivo con --from
play-score = Marcador: { $first }, { $second }
play-try-admiral = Prueba ahora --bot admiral, que aprende tus costumbres en las revanchas.
kata-not-a-command = "{ $line }" no es una orden. Las órdenes son { $words }.
kata-write-like-this = Escríbelo así: { $form }
kata-at-line = línea { $number }: { $why }
kata-player-exists = { $name } ya está en la partida. Elige otro nombre.
kata-two-players = Ya hay dos jugadores.
kata-joins = { $name } se une a la partida.
kata-no-such-player = No existe el jugador { $name }. Usa antes addPlayer.
kata-fleets-fixed = La partida ha empezado y las flotas ya no cambian.
kata-bot-places = { $name } es un bot y coloca sus barcos solo.
kata-fleet-ready = La flota de { $name } está lista.
kata-new-game = Nueva partida, con flotas nuevas.
kata-game-begins = Empieza la partida.
kata-not-begun = La partida no ha empezado. Hacen falta dos jugadores, cada uno con su flota.
kata-game-over = La partida ha terminado.
kata-one-torpedo = Un torpedo por turno. Usa endTurn.
kata-waters = Aguas de { $enemy }
kata-report =
    { "[" } { $name }
    Disparos: { $shots }
    Fallos: { $misses }
    Aciertos: { $hits }
    Barcos hundidos: [{ $sunk } ]

    { $board }
kata-ship-kind = { "  " }{ $letter }  { $name }: longitud { $length }, como máximo { $count }
kata-help =
    addPlayer NOMBRE [ia [NIVEL]]  añade una persona, o un bot
    start NOMBRE BARCO...          coloca una flota, como c(8,4)V g(7,2), o random
    fire X Y                       un torpedo por turno
    endTurn                        pasa el turno
    print                          los dos tableros: o agua, x tocado, X hundido
    ayuda, salir
    Las casillas van de (0,0) a { $last }: x a la derecha, y abajo. Los barcos:
kata-welcome = Empieza con addPlayer NOMBRE. help muestra las órdenes.
kata-after-the-game = start empieza otra partida, y salir termina.
line-too-long = Esa línea supera 1 MiB y se ha ignorado. Escribe una orden en cada línea.
eval-shooting =
    Disparos: { $shots }
    Fallos:   { $misses }
eval-percentile = Percentil
eval-shots = Disparos
eval-duels =
    Contra { $opponent }: { $wins } ganadas, { $draws } empatadas, { $losses } perdidas
    Victorias: { $rate } (intervalo del 95%: de { $low } a { $high })
eval-tenth = Décimo de la serie
eval-won = Ganadas
eval-move-times = Una jugada: media { $mean }, percentil 99 { $p99 }, máxima { $max }
join-step-handshake = Paso 1: saludo, como { $team }
join-step-placing = Paso 2: colocar la flota (reglas { $name }, { $grid })
join-placed = Colocados { $placed } de { $all }{ $last }
join-step-battle = Paso 3: batalla
join-shot = Disparo { $number } a { $cell }: { $outcome }
join-ship-rejected = { $ship } fue rechazado ({ $why }). Se prueba en otro sitio.
join-shot-rejected = El disparo fue rechazado ({ $why }).
join-opponent-silent = El rival aún no se ha unido o no ha disparado.
join-not-taken = Ningún servidor ha recogido { $request }. En la carpeta del buzón, ejecuta `battleship serve --opponent hunter`.
join-awaiting-reply = Esperando la respuesta a { $action } en { $reply }. { $cause }
join-no-opponent = Esperando a un rival.
join-ignoring = Se ignora { $reply }: { $why }. Se espera otra respuesta.
join-polling = No llegan eventos de { $folder }; desde ahora se consulta a intervalos.
join-surrendering = Enviando la rendición.
report-sank = { $name } hundió:
review-no-habit = { "  " }Ninguna costumbre costosa.
review-of-team =
    { $name }, en sus últimas { $games_weighed } partidas:
    { $habits }{ $luck }
    { $maps }
    Cada cifra es la proporción de sus { $games } partidas, en décimas, y - es nunca.
    { $placing }
    { $opening }
aim-not-a-cell = "{ $line }" no es una casilla. Escribe letra y número, como B3.
aim-surrender = ¿Te rindes? S para rendirte; otra tecla para seguir.
aim-keys = Dispara: B3 Enter, flechas y Espacio, o clic   ? { $help }   Esc rendirse
window-too-small = La ventana es muy pequeña. Agrándala al menos a { $width }x{ $height }, o sal con Ctrl-C.
placing-ready = La flota está lista. Enter empieza la batalla.
placing-refused = { $name } no puede ir en { $cell }: { $fault }.
placing-ask = ¿Colocar { $name } en { $cell }?
placing-list = Por colocar
placing-title = { $player }: coloca tu flota
placing-keys = Flechas  R girar  Espacio colocar  A al azar  Retroceso deshacer  Ctrl-C salir
solo-rows = Filas     < { $rows } >
solo-columns = Columnas  < { $columns } >
solo-ship-choice = { "[" }{ $tick }] { $name }, { $length } casillas
solo-set-up = Solitario: elige el tablero y los barcos que se ocultan
solo-choose-a-ship = Elige al menos un barco.
solo-set-up-keys = Flechas elegir y cambiar   Espacio marcar   Enter jugar   Ctrl-C salir
solo-shots = Disparos: { $shots }
solo-points = Puntos: { $points }
solo-victory = ¡Victoria!
solo-surrendered = Te has rendido.
solo-no-ships = ninguno
solo-ships-sunk = Barcos hundidos: { $names }
solo-intro =
    Ocultos entre A1 y { $last }: { $ships }.
    Escribe en cada línea una casilla como B3, reglas o rendirse.
solo-afloat = A flote
solo-leave-keys = Enter salir   ? puntos
solo-fire = Dispara
solo-scoring-key = puntos
solo-title = Solitario
solo-scoring = Puntuación
solo-scoring-hit = Acierto: { $hit }, menos 1 por fallo previo.
solo-scoring-sunk = Barco hundido: { $sunk_cell } por cada casilla.
solo-scoring-victory = Hundirlos todos: { $victory }.
solo-scoring-floor = Nunca se restan puntos.
report-columns = Informe de batalla | Disparos | Aciertos | Fallos | Precisión | Hundidos
review-columns = Jugada | Disparo |  | Prob. | Mejor | Prob. | Coste
review-placing-map = Dónde coloca
review-opening-map = Dónde dispara primero
review-free-misses = { $shots } fallos dejaron pasar una casilla mucho más probable, y no costaron casi nada. Un acierto probable puede esperar, y esas casillas había que probarlas de todos modos: un barco pequeño cabe casi en cualquier sitio. Una vez encontrado el último barco, cada fallo así cuesta un disparo entero.
eval-mean = { $mean } (intervalo del 95 %: de { $low } a { $high })
eval-opponent-needs = Para hundir su flota, { $opponent } necesita unos { $shots } disparos (mediana).
eval-opponent-needs-more = Para hundir su flota, { $opponent } necesita más de { $shots } disparos; las partidas acabaron antes de saber cuántos.
eval-as-marked = Hundió { $sunk } de { $fleets } flotas. Su media es la de esas, descontada la suerte, como en una nota.
eval-difference-with-failures = En esta diferencia, una flota sin hundir cuenta como el tablero entero.
battle-no-chances = No se puede estimar
play-who-plays = ¿Quién juega?
play-ask-name = Nombre de { $offered }
play-naming-keys = Escribe un nombre e Intro, o solo Intro   Ctrl-C salir
play-program-places = { $name } está colocando su flota.
battle-their-last-shot = Has hundido su flota. Le queda un disparo: si acierta, empata; si no, ganas.

## Refusals to a player in the browser

refusal-unknown-game = El servidor ya no conoce esta partida. Empieza otra.
refusal-bad-fleet = Esta flota no cumple las reglas del servidor. Recarga la página y vuelve a colocarla.
refusal-not-a-cell = Escribe la casilla con una letra y un número, como B3.
refusal-not-your-turn = Espera tu turno.
refusal-no-hint = Las pistas son para partidas contra un bot incorporado.
refusal-too-many-players = Hay demasiada gente jugando. Vuelve a intentarlo en media hora.
refusal-too-many-requests = Llegan demasiadas peticiones desde tu dirección. Espera un segundo.
refusal-unavailable = El servidor no puede jugar ahora. Reinténtalo y, si sigue así, mira su registro.
refusal-no-estimate = Aquí no se pueden estimar las probabilidades: demasiadas flotas encajan con las respuestas.

## Pages. The script gets every message that begins with page-.

page-games = Partidas
page-standings = Clasificación
page-theme = Claro / oscuro
page-sign-out = Salir
page-back-to-the-class = ← La clase
page-offline = El servidor no responde. Reconectando…
page-search = Buscar por equipo
page-running = En juego
page-finished = Terminadas
page-no-games = Aún no hay partidas. Ejecuta esto en la carpeta del servidor, cada orden en su terminal:
page-no-match = Ninguna partida coincide.
page-newer = ← Más recientes
page-older = Más antiguas →
page-left-out = En este informe no caben las últimas { $count } partidas. Sí cuentan en la clasificación.
page-versus = { $first } contra { $second }
page-game = Partida { $id }
page-not-begun = Aún no hay ninguna partida con este número. Si empieza una, aparecerá aquí.
page-not-over = La repetición estará lista cuando termine la partida.
page-watch = Ver
page-replay = Repetición
page-skip = Adelantar
page-turn = Dispara { $name }
page-shot = { $name } dispara a { $cell }: { $outcome }
page-no-shot = { $name } pasa
page-waters = Aguas de { $name }
page-afloat = { $afloat } de { $all } barcos a flote
page-accuracy = Precisión
page-play = Reproducir
page-pause = Pausa
page-back = Atrás
page-forward = Adelante
page-speed = Velocidad
page-move = Jugada { $shown } de { $all }
page-keys = Teclas: Espacio reproduce o pausa, ← y → avanzan paso a paso, Inicio y Fin saltan, + y − cambian la velocidad.
page-rejections = Primeros rechazos de { $name }
page-no-standings = La clasificación aparece con un torneo, y estas partidas no son de uno.
page-played = { $played } de { $all } partidas jugadas
page-cross = Puntos contra cada equipo
page-no-such-page = Esta página no existe
page-no-such-game = No hay ninguna partida con este número.
page-not-in-report = Este archivo no contiene esta partida. Quien organizó el torneo puede mostrarla con «battleship web».
page-none-yet = Aún no hay partidas.
page-games-of = Partidas de { $name }
page-superseded = sustituida
page-as-first = { $name } (1.º)
page-as-second = { $name } (2.º)
page-both-fire = Ambos pueden disparar
page-completed = { $name } disparó sin colocar todos sus barcos, y el servidor los colocó.
page-review = Análisis
page-review-of = Análisis de { $name }
page-reviewing = Calculando las probabilidades…
page-best-cell = La mejor casilla es { $cell }, con un { $percent }% de probabilidad de acertar.
page-no-chances = Ve a un disparo para ver qué probabilidades tenía su jugador.
page-no-remarks = No destaca ningún error.
page-team = Equipo
page-won = Ganadas
page-drawn = Empates
page-lost = Perdidas
page-forfeited = Descalif.
page-rating = Elo
page-could-be = Podría ser
page-change = Cambio
page-new-team = nuevo
page-interval = Rango 95%
page-could-be-means = «Podría ser» indica en qué puestos podría quedar un equipo con otra suerte. Con más partidas se afina.
page-final = Fase final
page-no-final = Aquí no hay fase final. Se añade con «playoff = 4» en el archivo de un torneo.
page-final-comes = La fase final empieza cuando termina la liga.
page-last-round = Final
page-semi-finals = Semifinales
page-quarter-finals = Cuartos de final
page-round = Ronda { $number }
page-bye = (pasa sin jugar)
page-by-seed = Empate: pasa el mejor clasificado.
page-next-game = A continuación: { $teams }
page-still-playing = Se está jugando la siguiente partida…
page-champion = El campeón es { $name }
page-watch-next = Ver esta partida
page-show-result = Mostrar su resultado
page-show-round = Mostrar toda la ronda
page-match-rule = Cada cruce es al mejor de { $games }. Si acaba en empate, deciden hasta cuatro partidas más y, si no, la mejor clasificación. Espacio o → muestra el siguiente resultado.
page-did-not-build = Esta entrega no dio un programa que se pueda ejecutar, así que no jugó.
page-place-of = Puesto { $place } de { $teams } (podría ser { $range }), con un Elo de { $rating }
page-findings = Diagnóstico
page-no-findings = No se encontró ningún problema en el programa.
page-last-output = Lo último que imprimió en esa partida:
page-by-opponent = Resultados por rival
page-opponent = Rival
page-map-of-placing = Dónde van los barcos (%)
page-map-of-opening = Dónde van los primeros disparos (%)
page-replays = Partidas que vale la pena ver
page-worth-watching-best = Su victoria más rápida
page-worth-watching-closest = Su derrota más ajustada
page-worth-watching-worst = Su derrota más clara
page-worth-watching-forfeit = Su primera descalificación
page-build = Cómo se compiló
page-play-game = Jugar
page-cannot-play = Este servidor solo muestra partidas. Para que se pueda jugar, inícialo así:
page-resume = Volver a la partida que dejaste a medias
page-player = Jugador
page-your-name = Tu nombre
page-someone = Una persona o un programa
page-match-name = Nombre de la partida
page-match-means = Jugarás con quien escriba el mismo nombre. Un programa lo indica con MATCH.
page-your-fleet = Tu flota
page-enemy-waters = Aguas enemigas
page-ship-of = barco { $letter } de tamaño { $length }
page-selected = seleccionado
page-misplaced = mal colocado
page-how-to-place = Arrastra un barco, o tócalo y luego toca su nuevo sitio. Tócalo otra vez para girarlo.
page-keep-apart = Los barcos no pueden tocarse.
page-no-overlap = Los barcos no pueden solaparse.
page-no-touch = Los barcos no pueden solaparse ni tocarse, ni siquiera por las esquinas.
page-turn-ship = Girar
page-at-random = Al azar
page-begin = Empezar
page-turn-rules-hit-again = Si aciertas, vuelves a disparar.
page-turn-rules-alternate = Se dispara por turnos.
page-turn-rules-free = No hay turnos: dispara tan rápido como puedas.
page-how-to-fire = Para disparar, toca una casilla, escribe su nombre o usa las flechas e Intro.
page-waiting = Esperando a un rival…
page-your-turn = Tu turno
page-unnamed-sinkings = Estas reglas no dicen qué barcos se han hundido.
page-cell = Casilla
page-fire = Disparar
page-hint = Pista
page-surrender = Rendirse
page-stop-waiting = Dejar de esperar
page-sure-to-surrender = ¿Quieres rendirte?
page-rematch = Revancha
page-replay-and-review = Repetición y análisis
page-not-sent = El servidor no ha respondido. No se pierde nada; vuelve a intentarlo en un momento.
page-language-name = Español
page-bot =
    { $level ->
        [random] Muy fácil
        [starter] Fácil
        [hunter] Medio
        [density] Difícil
        [expert] Muy difícil
        [learner] Difícil, aprende
       *[admiral] El mejor, aprende
    } ({ $level })
page-hits-in-shots =
    { $hits ->
        [one] { $hits } acierto
       *[other] { $hits } aciertos
    } en { $shots ->
        [one] { $shots } disparo
       *[other] { $shots } disparos
    }
page-mark = Nota
page-mark-plays = Funciona
page-mark-shooting = Puntería
page-mark-league = Liga
page-mark-goal = Objetivo
page-mark-by-hand = A mano
page-mark-late = Retraso
page-no-rating = No tiene Elo, porque no ha jugado ninguna partida sin ser descalificado.
page-watch-that-game = Ver esa partida
page-other-findings = Otros diagnósticos, de la compilación y de otras partidas
page-total = Total, de { $games }
page-review-covers = De las { $games } partidas, las observaciones abarcan las últimas { $weighed }, y los mapas las últimas { $reviewed }.
page-shot-outside = { $name } dispara a { $cell }, fuera del tablero
page-shot-repeated = { $name } vuelve a disparar a { $cell }
page-unfinished = Sin terminar, porque su servidor se ha detenido
page-unfinished-game = La partida se quedó aquí, sin terminar
page-final-stopped = El torneo se detuvo antes de la siguiente partida.
page-last-shot-of = { $name } tiene un último disparo para empatar
page-your-last-shot = ¡Tu último disparo!
page-your-last-shot-means = Tu flota está hundida. Si aciertas, empatas; si fallas, pierdes.
page-their-last-shot-means = Has hundido la flota. Si ese disparo falla, ganas.
page-last-shot-rule = Si el primero hunde la flota cuando al segundo le falta un impacto, el segundo tiene un último disparo para empatar.
page-shot-limit-rule = Cada bando tiene { $shots } disparos, y si ambos los agotan hay empate.
page-shots-left = Disparos restantes: { $shots }.
page-hit-fire-again = ¡Tocado! Vuelves a disparar
page-sunk-fire-again = ¡Hundido! Vuelves a disparar
page-own-clock = Te quedan { $time } para disparar, o pierdes.
page-others-clock = A { $name } le quedan { $time } para disparar, o ganas.
page-wait-clock = Quedan { $time } de espera.
page-waiting-under = Tu rival debe dar el nombre de partida «{ $match }».
page-is-placing = { $name } está colocando su flota…
page-nobody-came = No llegó nadie a tiempo, así que no hubo partida.
page-wait-ended = Ya no estás esperando, y no hubo partida.
page-sure-to-abandon = Tu partida contra { $name } no ha terminado. ¿Te rindes y empiezas otra?
page-rematch-wanted = { $name } espera la revancha.
page-placing-keys = Con el teclado, coloca con las flechas e Intro.
page-as-known-to = Lo que sabía { $name }
page-as-you = { $name } (tú)
page-earlier-poor-shot = El mal disparo anterior
page-later-poor-shot = El siguiente mal disparo
page-review-failed = El análisis aún no ha llegado. Pidiéndolo de nuevo…
page-review-keys = C activa el análisis, y P y N van a los malos disparos.
page-prints = Todo lo que imprimió { $name }
page-your-program = PROGRAMA
page-download-game = Descarga esta partida
page-on-your-own-computer = Repetirla en tu propia computadora
page-download-means = para leer su transcripción o repetirla en tu propia computadora:
page-lab = Laboratorio
page-lab-connect = Para participar, ejecuta esto en la carpeta de tu proyecto, y luego tu programa:
page-lab-connect-in-a-class = Para participar, mira «Juega desde tu computadora» en la página de tu equipo.
page-lab-by-hand = Jugar a mano
page-lab-all-games = Todas las partidas en vivo
page-lab-connected = Conectados: { $count }
page-lab-unnamed = Aún sin programa: { $count }
page-lab-placing = colocando
page-lab-waiting = esperando
page-lab-playing = jugando
page-lab-no-games = Nadie está jugando ahora.
page-lab-no-tally = Aún no terminó ninguna partida.
page-lab-tally = La última hora
page-lab-wins = Ganó
page-lab-losses = Perdió
page-lab-against-bots = Partidas con bots
page-lab-next-round = Ronda { $number } en { $seconds } s. Ejecuta ya tu programa.
page-lab-start = Iniciar rondas
page-lab-stop = Detener rondas
page-lab-now = Jugarla ya
page-lab-absent-teams = Los equipos no conectados juegan con su versión elegida
page-transcript = Transcripción de { $name }
page-transcript-gap = [Aquí se omite una parte.]
page-in-plain-words = En pocas palabras: { $meaning }
page-lesson = Lección
page-hiding = Dónde colocar
page-run = Ejecutar
page-run-again = Repetir
page-run-again-means = La misma partida, con el código como está ahora
page-run-against = Contra
page-run-playing = Compilando y jugando…
page-run-lost = Esa ejecución se ha descartado: la ha reemplazado otra tuya más nueva, o el sitio se ha reiniciado. Vuelve a ejecutarlo.
page-run-none-yet = Pulsa Ejecutar y la partida aparecerá aquí, con lo que imprime tu programa en cada jugada.
page-run-go-to-line = Ir a la línea { $number } de { $file }
page-run-review = Analizar esta partida, disparo a disparo
page-run-no-answer = El sitio no responde. Inténtalo de nuevo en un momento.
page-editor-open = Abrir…
page-editor-open-files = Ejecutar archivos…
page-editor-open-it = Abrirlo
page-editor-new-file = Nuevo archivo
page-editor-rename = Renombrar
page-editor-delete = Borrar
page-editor-file-name = El nombre del archivo, con su extensión, como en tablero.py:
page-editor-name-taken = Ya hay un archivo que se llama { $name }. Elige otro nombre:
page-editor-really-delete = ¿Borrar { $name }? Seguirá en la lista Abrir…, en el borrador anterior a este.
page-editor-code-of = El código de { $name }
page-editor-binary = Este archivo no es de texto. Se queda como está.
page-editor-indent = Aumentar la sangría
page-editor-unindent = Reducir la sangría
page-editor-keys = Ctrl+Intro ejecuta. Tab sangra; para salir del editor con él, pulsa antes Esc. Puedes soltar archivos aquí para ejecutarlos.
page-editor-saved = Borrador guardado.
page-editor-saving = Guardando…
page-editor-not-saved = Aún no está guardado en el sitio; mientras tanto lo conserva este navegador. { $why }
page-editor-newer = Un compañero tiene algo más nuevo: { $label }.
page-editor-uses-dropped = { $why } Hasta que escribas aquí, Ejecutar y Entregar usan los archivos que has dado.
page-editor-received = Recibida como v{ $version }.
page-editor-bad-name = Un archivo no puede llamarse { $name }. Usa letras, cifras, _ y un punto, como en tablero.py:
page-prints-before = Lo que había impreso { $name } antes de su disparo { $shot }
page-game-is-private-or-gone = Esta partida ya no se conserva, o es una ejecución o un desafío de otro equipo, y solo la ve ese equipo.
page-start-again = Empezar de nuevo
page-of-this-hand-in = Se refiere a { $files }.

connect-not-an-address = eso no es la dirección de un servidor; escribe la que muestra tu profesor, como http://aula-3:8080, o tu enlace completo a la clase
connect-strange-answer = { $url } respondió { $status }, y no como un servidor de Battleship. Revisa la dirección; el servidor debe ser reciente, y usar --web y --play
connect-unreachable = { $url } no responde: { $cause }. Revisa la dirección y tu red, y que el servidor use --web 0.0.0.0:PUERTO y su cortafuegos deje pasar ese puerto
connect-unreachable-by-proxy = { $url } no responde a través del proxy { $proxy }: { $cause }. Si el servidor está en tu propia red, añade su nombre a NO_PROXY
connect-folder-in-use = otro `connect` o `serve` está usando { $folder }; detenlo, o elige otro --dir
connect-server-stopping = el servidor se está deteniendo, o está demasiado ocupado para responder
connect-parcel-unreadable = el servidor no puede leer lo que envió `connect`; usa la misma versión de battleship que el servidor
connect-too-many = hay { $most } carpetas conectadas y jugando, que es el límite; detén un `connect`, y vuelve a intentarlo en medio minuto
connect-only-watching = ese servidor es solo para mirar; quien lo ejecuta debe usar `serve --web DIRECCIÓN --play`
connect-needs-a-link = ese es el sitio de una clase; dale a `connect` tu enlace completo, que está en la página de tu equipo
connect-connected = Conectado a { $url }. Las reglas son { $rules }. Ctrl-C lo detiene.
connect-connected-as = Conectado a { $url } como { $team }. Las reglas son { $rules }. Ctrl-C lo detiene.
connect-run-it-in = Deja esto abierto, y ejecuta tu programa en { $folder }
connect-meets = Jugará con { $opponent }, salvo que su saludo lleve OPPONENT o MATCH.
connect-meets-anybody = Jugará con quien llegue. Para jugar ya con un bot integrado, conéctate con --against hunter.
connect-watch-all = Todas las partidas están en { $url }
connect-game-begins = Mira la partida { $id } en { $url }
connect-game-over = La partida { $id } terminó. Su repetición está en { $url }
connect-line-down = Se cortó la conexión. No se pierde nada, y se reintenta cada segundo. Por ahora: { $cause }
connect-line-up = Volvió la conexión.
connect-forgotten = El servidor no tiene las partidas anteriores de esta carpeta. Si tu programa está en medio de una, vuelve a iniciarlo.
connect-rounds-on = El profesor inició las rondas: un programa que no nombra rival espera a la siguiente. Ejecuta el tuyo una vez por ronda.
connect-rounds-off = Terminaron las rondas.
connect-speaks-no-https = { $url } no habla HTTPS; empieza la dirección con http://

milestone-only = la tarea
milestone-too-many = una clase tiene como máximo { $most } hitos
milestone-name-doubled = hay dos hitos llamados { $name }; dale a cada uno su propio nombre
milestone-level-without-fleets = el nivel se halla midiendo, y `fleets = 0` lo desactiva; quita esa línea, o elige otro objetivo
milestone-unknown-goal = el objetivo es una de { $goals }
milestone-bad-late = las entregas tardías se aceptan de 0 a { $most } días, con un 0 a 100 por ciento por día
milestone-late-lacks-days = di durante cuántos días se admiten entregas tardías
milestone-beside-the-classs = con hitos, cada uno tiene su propio { $key }; pásalo a un [[milestone]], o bórralo
milestone-none-named = esta clase no tiene ningún [[milestone]]; quita --milestone
milestone-which = di qué hito, con --milestone y uno de: { $names }
milestone-is-gone = Ese hito ya no está en los ajustes de la clase. Vuelve a cargar la página.
milestone-goal-is = El objetivo es { $goal }.
milestone-parts = La nota es sobre { $out_of }: { $parts }.
milestone-late-rule = Se admiten entregas tardías durante { $days ->
        [one] un día
       *[other] { $days } días
    }, y cada día empezado resta el { $percent } % de la nota.
milestone-lateness = { $days ->
        [one] 1 día
       *[other] { $days } días
    } tarde: −{ $percent } %

goal-handshake = saludar al servidor
goal-fleet = colocar toda la flota
goal-game = jugar una partida hasta el final
goal-level = disparar tan bien como { $level }
goal-met = Cumple el objetivo de { $name }: { $goal }.
goal-missed = No cumple el objetivo de { $name }, que es { $goal }. { $missing }
goal-lacks-a-handshake = No se le aceptó ningún saludo.
goal-lacks-a-fleet = Saluda, pero no coloca todos sus barcos.
goal-lacks-a-game = Coloca su flota, pero no termina la partida.
goal-fails-too-often = Falla en el { $percent }% de sus partidas, y puede fallar como máximo en el { $most }%.
goal-needs-fewer-shots = Necesita { $mean } disparos de media, y el límite es { $most }.
goal-wrong-language = Está en { $language }, y esta clase solo admite: { $allowed }.
goal-own-commands = Su bot.toml tiene órdenes propias, y esta clase solo admite: { $allowed }. Borra sus líneas `build` y `command`.

settings-refused = No se ha aceptado class.toml, y siguen los ajustes anteriores: { $cause }
settings-taken-in = Se han aplicado los ajustes.
settings-would-show-secrets = Todos los estudiantes reciben el programa inicial y el enunciado, así que { $path } no puede ser uno de ellos. Da a cada uno su propio archivo o carpeta.
settings-mend-the-text = class.toml tiene un error, así que no se pueden usar sus formularios. Corrígelo como texto, en la página de ajustes.
settings-path-only-on-disk = En esta página solo puedes nombrar archivos de la carpeta de la clase. Para nombrar { $path }, edita class.toml en el servidor.
settings-command-only-on-disk = En esta página no se puede añadir un `command` ni un `read`, porque abren el propio servidor. Edita class.toml en el servidor.
form-is-out-of-date = Esto ha cambiado desde que abriste la página, así que no se ha guardado nada. Copia lo que escribiste y recarga la página.
form-unsaved = Este formulario tiene cambios que no has guardado.
form-overtaken = Esto cambió antes de que lo guardaras, así que el formulario muestra el valor nuevo. Copia lo que aún necesites de tus cambios:
form-discard = Descartarlos
doubt-is-gone = Esa duda se ha respondido o ha cambiado desde que abriste la página, así que esta respuesta no ha cambiado nada. Recarga la página para ver lo que sigue pendiente. El Registro tiene cada respuesta.
settings-bad-starter = Eso no puede ser un programa inicial: { $cause }
settings-starter-is-no-program = Todos los estudiantes reciben el programa inicial, y eso solo contiene documentos, tablas o imágenes. Elige el código de un programa.
settings-being-taken-in = Los nuevos ajustes se aplican en cuanto terminen las partidas en curso.
settings-not-saved-yet = Aún no se ha guardado nada. Si guardas esto:
form-not-saved = No se ha guardado nada: { $cause }
settings-confirm = Guardarlo
settings-milestones-mean = Cada entrega va al próximo hito.
settings-add-milestone = Añadir un hito
settings-remove-milestone = Quitarlo
settings-name = Nombre
settings-deadline = Plazo
settings-deadline-like = Escribe un plazo como { $example }.
settings-points = Puntos. La nota es sobre su suma.
settings-points-goal = Por el objetivo: todo o nada
settings-points-plays = Por terminar sus partidas
settings-points-shooting = Por necesitar pocos disparos
settings-points-league = Por ganar a los demás
settings-points-by-hand = A mano, al leer el código
settings-late = Entregas tardías
settings-late-days = Días durante los que se admiten
settings-late-percent = Porcentaje que resta cada día
settings-sections = Secciones con su propio plazo
settings-class = La clase
settings-title = Título
settings-rules = Reglas
settings-a-number = Un número, como 5 o 2,5
settings-move-timeout = Segundos por jugada
settings-memory = Megabytes por programa
settings-per-day = Entregas al día
settings-games = Partidas por pareja al calificar
settings-playoff = Equipos en la final
settings-languages = Lenguajes admitidos. Si no marcas ninguno, se admiten todos.
settings-statement = Tu propio enunciado, en Markdown. Será una página del sitio, y va en el kit.
settings-save-statement = Guardar el enunciado
settings-save-starter = Subir el programa inicial
settings-starter = Tu propio programa inicial, en vez del nuestro: archivos o un zip
settings-starter-is = { $more ->
        [0] Tu programa inicial es { $files }.
       *[other] Tu programa inicial es { $files } y { $more } más.
    }
settings-see-the-kit = Descargar el kit con tu programa inicial
settings-our-starters = Volver a nuestros programas iniciales
settings-our-starter-plays = Nuestro programa inicial ya cumple todos los objetivos hasta jugar una partida, así que da el tuyo si quieres que cuesten trabajo.
settings-as-text = Editarlo todo como texto
settings-text-means = class.toml. Una clave de toda la clase va arriba, antes de la primera línea entre corchetes.

marking-is-busy = Este hito se está calificando. Vuelve a juzgar al equipo cuando termine.
marking-has-no-teams = No hay nadie a quien calificar. Sube antes tu lista, en Personas.
marking-too-many = Un hito se califica como mucho { $most } veces en el sitio. Aún puedes poner tú cualquier nota.
marking-no-longer-builds = { $team } compilaba antes y ya no compila en esta máquina: { $cause } Esto no perjudica a nadie. Pide a quien aloja el sitio que reponga sus compiladores y bibliotecas, o acepta el nuevo resultado: pulsa uno de sus estudiantes y haz que se juzgue de nuevo a su equipo.
marking-waits-its-turn = Empieza enseguida, o cuando termine la calificación anterior.

stale-has-no-rows = La última calificación no tiene filas para esta página. Al actualizarla se conservan las partidas que tenga.
stale-settings = Han cambiado los ajustes de sus partidas o de sus notas.
stale-excluded = Se ha excluido a { $name }.
stale-readmitted = Se ha readmitido a { $name }.
stale-no-version = { $name } ya no tiene ninguna versión que cuente.
stale-late-version = { $name } ha entregado tarde la versión { $version }.
stale-other-version = Ahora cuenta la versión { $version } de { $name }.
stale-other-verdict = Ha cambiado el veredicto o el retraso de la versión { $version } de { $name }.
stale-student = { $name } ha llegado, se ha ido o ha cambiado de equipo.
stale-people = Ha cambiado un nombre, una sección o una duda.
stale-being-judged = Estos equipos tienen versiones que se están juzgando: { $teams }.
stale-and-more = Y { $count } más.

open-deadline = Los equipos aún pueden entregar, hasta el { $deadline }.
open-for-late-work = Aún se admiten entregas tardías, hasta el { $deadline }.
open-extension = { $name } tiene una prórroga, y puede entregar hasta el { $deadline }.
open-review = Los puntos a mano y el comentario de { $name } se dieron a la versión { $read }, y ahora cuenta la { $version }.
open-extension-for-late-work = { $name } tuvo una prórroga, y puede entregar tarde hasta el { $deadline }.

export-is-no-gradebooks = Eso no es una exportación del libro de calificaciones de Canvas ni una hoja de calificaciones de Moodle. Descarga una allí, y súbela sin cambios.
export-unknown-student = No es seguro que { $name } sea uno de los estudiantes calificados.
export-excused = { $name } figura allí como exento.
export-has-more = { $name } no entregó nada aquí, pero allí tiene una nota, una entrega o una prórroga.
export-has-no-marks = Aún no hay notas que pasar. Califica el hito y elige su columna.
export-lacks-student = { $name } no tiene fila en este archivo.
export-upload-means = Sube una exportación reciente de tus calificaciones, y la recibirás con estas notas.
export-upload = Subir la exportación
export-heading = El archivo de calificaciones
export-which-column = ¿En qué columna van las notas de { $name }?
export-column-known = Esta exportación admite las notas. Sube una reciente cuando estén calculadas.
export-column-taken = { $heading } recibe las notas de { $name }, y estas las sustituirían. Elige otra columna, o da antes otra a { $name } en su página.
export-enters = No cambia ninguna otra tarea. Notas que se pasan: { $count }, sobre { $most }.
export-rescales = Cada una se ajusta a esa escala desde los { $out_of } puntos sobre los que está aquí.
export-download = Descargar el archivo para importar
export-left-out = Estos no reciben nota en él

steps-heading = Primeros pasos
steps-done = hecho
steps-roster = Una hoja de cálculo con una columna de equipos, o una exportación de Canvas o Moodle. Los equipos también pueden inscribirse solos: mira «Añadir un equipo».
steps-set-milestones = Fija los hitos
steps-milestones = Cada uno tiene un plazo, un objetivo y sus puntos. La clase empieza con uno, a cuatro semanas.
steps-links = Envía a cada estudiante el suyo. Es todo lo que necesitan: lleva al kit y recibe sus entregas.

override-heading = Fijar la nota de este estudiante
override-total = Nota, sobre { $most }; vacío para la de su equipo
override-reason = Motivo, que verá el estudiante

again-heading = Volver a juzgar a su equipo
again-means = Su versión se compila, se comprueba y juega de nuevo. No baja la nota publicada de ningún otro equipo.

files-marks = Las notas, en una hoja de cálculo
files-sources = El código calificado, para buscar copias
files-teams = Una página por equipo, con sus partidas
files-feedback = Esas páginas, como comentarios para Canvas o Moodle
files-others = Para tus propios programas:
files-earlier = Calificaciones anteriores

own-marks-need-an-own-link = Todo tu equipo comparte este enlace, así que no muestra notas. Pide el tuyo al profesor.
own-marks-unpublished = Sus notas no se han publicado.
own-marks-games = Las partidas en que se basa
own-marks-final = La clasificación y la final
own-marks-version = Por { $hand_in }

source-other-version = Para { $name } cuenta la versión { $counts }. Lee esa.
source-of-another-version = Esto se dio a la versión { $read }. Guárdalo otra vez si vale para esta.
source-points = Puntos a mano, sobre { $most }
source-comment = Comentario, para todo el equipo
source-save-and-next = Guardar y leer el siguiente equipo
source-progress = Equipos leídos: { $done } de { $teams }.
source-is-optional = No tiene puntos a mano, así que el comentario es opcional.
source-next = Leer el siguiente equipo

late-advice-go-back = La versión { $number } llegó a tiempo, y también cumple el objetivo. Para no perder nada, elígela en la página de tu equipo, en Hitos.
late-advice-hand-in = Cumpliría el objetivo de { $name }, que tu equipo no ha cumplido y que aún admite entregas tardías. Para que cuente ahí, vuelve a entregarlo como tardío.

hideout-anywhere = al azar
hideout-apart = separados entre sí
hideout-along-the-edges = separados y a lo largo de los bordes
hideout-would-take = { $shots } con los barcos { $hideout }

meaning-indentation = Python se guía por los espacios al principio de cada línea. Las líneas de un bloque necesitan los mismos, y más que la línea con `:` que tienen encima.
meaning-colon = Una línea con `if`, `for`, `while`, `def` o `else` tiene que terminar en `:`.
meaning-semicolon = Falta un `;`, normalmente al final de esta línea o de la anterior.
meaning-quote = Un texto empieza con unas comillas que no se cierran en su línea.
meaning-bracket = Los paréntesis, corchetes o llaves no casan: cada `(`, `[` y `{"{"}` necesita su pareja. La que falta puede estar unas líneas más arriba.
meaning-syntax = Esta línea no está escrita como pide el lenguaje. Busca un signo que falte o sobre en la marca, y al final de la línea anterior.
meaning-no-value-yet = Se lee una variable antes de darle un valor. En Python, una función que asigna a un nombre tiene su propia variable con ese nombre, salvo que diga `global`.
meaning-no-body = Una función se declara y se usa, pero ningún archivo tiene su cuerpo. Comprueba que el nombre y los parámetros se escriben igual en los dos sitios.
meaning-no-return = Una función promete un valor, y tiene una forma de terminar sin él. Pon también un `return` al final.
meaning-unknown-name = Este nombre no se conoce aquí. Revisa cómo está escrito, con sus mayúsculas, y que esté definido o importado antes de esta línea, en un sitio que esta línea pueda ver.
meaning-empty-choice = El programa elige de una lista que está vacía. Decide qué debe hacer cuando no quede ninguna casilla en esa lista.
meaning-index = Una posición cae fuera de su lista. Las posiciones empiezan en 0, así que la última de 10 es la 9. Suele pasar junto a un borde del tablero.
meaning-not-in-list = El programa busca algo que no está en la lista. Muchas veces es una casilla de fuera del tablero, o una a la que ya ha disparado.
meaning-key = A un diccionario le falta la clave que se le pide. Si es una respuesta, imprímela: no todas traen todas las líneas.
meaning-nothing = Se usa un valor que no contiene nada. Muchas veces una función ha terminado sin `return`, o a una variable no se le ha asignado nada.
meaning-zero = Se divide un número entre cero. Comprueba antes el divisor.
meaning-recursion = Una función se llama a sí misma sin fin. Dale un caso en el que pare.
meaning-number = Se lee como número un texto que no lo es. Imprime el texto para ver qué contiene.
meaning-unpacking = Una línea como `x, y = …` necesita a la derecha tantos valores como nombres tiene a la izquierda.
meaning-arguments = Se llama a una función con argumentos distintos de los que recibe. Compara la llamada con la línea que la define.
meaning-member = Este valor no tiene ningún método ni campo con ese nombre. Revisa cómo está escrito, y que el valor sea del tipo que crees.
meaning-type = Un valor es de un tipo distinto del que necesita esta línea, como un texto en lugar de un número.

worth-part = { $points } de { $most } puntos en «{ $part }»
worth-in-the-mark = En la nota, eso vale cerca de { $parts }.
worth-in-a-milestone = En { $name }, eso vale cerca de { $parts }.

trial-no-such-rival = Ningún rival que juegue se llama «{ $typed }». Hay estos: { $names }.
trial-rival-is-gone = { $name } no juega en este momento. Elige otro.
trial-forgotten = Esa partida ya no se guarda. Ejecuta una nueva.
trial-how-many-games = Un desafío tiene de 1 a { $most } partidas.
trial-too-many-today = Un equipo puede pedir { $most } ejecuciones y partidas de desafío al día, y al tuyo le quedan { $left }. Vuelven a empezar a medianoche, y aún puedes entregar.

editor-anothers-draft = Ese borrador es de un compañero. Vuelve a cargar la página.
editor-title = Tu programa
editor-protocol = El protocolo
editor-lessons = Lecciones
editor-hand-in-late = Entregar tarde para { $name }, y perder un { $percent } %
editor-as-a-question = ¿{ $words }?
editor-draft = Borrador de { $who } · { $time } · { $name }
editor-starter = El programa inicial en { $language }
editor-teachers-starter = El programa inicial de tu profesor
editor-draft-is-gone = Su autor ha seguido a partir de ese borrador. Elige el más nuevo en la lista.
editor-too-large = El editor admite hasta { $files } archivos, y { $most } MB en total.

trend-being-measured = Aún no se sabe si la versión { $new } es mejor que la versión { $old }: se está midiendo.
trend-not-yet-known = Aún no se sabe si la versión { $new } es mejor que la versión { $old }: la diferencia puede deberse a la suerte.
trend-fails-more-often = La versión { $new } es peor que la versión { $old }: falla más a menudo.
trend-fails-less-often = La versión { $new } es mejor que la versión { $old }: falla menos.
trend-needs-more-shots = La versión { $new } es peor que la versión { $old }: necesita { $shots } disparos más.
trend-needs-fewer-shots = La versión { $new } es mejor que la versión { $old }: necesita { $shots } disparos menos.
trend-wins-more-often = La versión { $new } es mejor que la versión { $old }: necesita más o menos los mismos disparos, pero gana más.
trend-wins-less-often = La versión { $new } es peor que la versión { $old }: necesita más o menos los mismos disparos, pero gana menos.

next-step = Tu siguiente paso
next-run = Pulsa Ejecutar
next-run-why = Juega una partida con el programa de abajo, y no gasta ninguna entrega. Luego cambia algo y vuelve a ejecutarlo.
next-mend-the-draft = Haz que termine una partida
next-mend-the-draft-why = Su última partida terminó en un fallo. Arréglalo y pulsa Repetir para probar la misma partida.
next-mend-why = Falla, y eso cuesta más que cualquier mal disparo. Su veredicto dice por qué.
next-hand-in = Entrégalo
next-hand-in-why = Ha jugado una partida entera. Al entregarlo se mide, juega con tus compañeros y recibe consejos.
next-wait = Dale un momento
next-wait-why = Tu versión se está midiendo y juega sus primeras partidas. El consejo aparecerá aquí solo.
next-play-a-game = Haz que juegue una partida entera
next-play-a-game-why = Hace todo lo que pide su hito. Para jugar con tus compañeros, tiene que disparar hasta que acabe la partida.
next-mend = Arregla la versión { $number }
next-habit-why = En sus últimas { $games } partidas, malgastó cerca de { $cost } disparos por partida { $habit }.
next-hide-why = Con tus barcos mejor colocados, tus rivales necesitarían cerca de { $gain } disparos más.
next-read-the-lesson = Leer la lección
next-see-an-example = Verlo en una partida
next-challenge = Desafía a un rival
next-challenge-why = Ningún hábito de sus partidas le cuesta un disparo. Mira las partidas que pierde, y prueba una idea tuya.

lesson-finish = Remata el barco tocado
lesson-finish-text =
    Un acierto es la mejor noticia que puedes recibir: el resto de ese barco está justo al lado. Así que dale a tu bot dos modos. Busca hasta que toca algo, y entonces remata ese barco antes de volver a buscar.
    Tras un acierto, merece la pena probar hasta cuatro casillas. Tras dos aciertos en línea ya sabes cómo está puesto el barco, y solo quedan los dos extremos de esa línea. Prueba primero el que tenga más agua libre.
    Cuando la respuesta dice que un barco se ha hundido, sus aciertos ya no te dicen nada. Quítalos de tu lista, o tu bot seguirá disparando alrededor de un barco hundido.
    Los barcos pueden estar pegados. Si fallan los dos extremos de una línea y no se ha hundido nada, esos aciertos son de barcos distintos: sigue desde cada uno en la otra dirección.
    Para ver si funciona, imprime antes de cada disparo los aciertos que quedan en tu lista, y recorre una ejecución paso a paso.
lesson-finish-one-hit = Un acierto: prueba sus cuatro vecinas.
lesson-finish-two-hits = Dos en línea: solo quedan los extremos.
lesson-parity = Usa la paridad
lesson-parity-text =
    Colorea el mar como un tablero de ajedrez. Esté donde esté, un barco de dos casillas o más tapa una casilla oscura. Así que buscando solo en las oscuras encuentras todos esos barcos, con la mitad de disparos.
    El color de una casilla depende de su columna y su fila a la vez: súmalas, y mira si la suma es par.
    Esto es solo para buscar. Cuando toques un barco, remátalo sea cual sea el color.
    Puedes ir más lejos. Cuando el barco más corto que queda a flote tiene tres casillas, basta una de cada tres diagonales.
    Un barco de una casilla puede esconderse en cualquier color. Si tus reglas los tienen, busca en las demás casillas cuando se acaben las oscuras.
lesson-parity-two = Entre estas no cabe ningún barco de dos casillas.
lesson-parity-three = Entre estas no cabe ninguno de tres.
lesson-count = Cuenta las colocaciones
lesson-count-text =
    Unas casillas son más probables que otras, porque un barco puede taparlas de más maneras. Esas maneras se pueden contar.
    Antes de cada disparo, recorre cada barco que sigue a flote y cada sitio donde podría estar, en horizontal y en vertical. Sáltate los que se salen del tablero, o tapan un fallo o un barco hundido. Por cada uno de los demás, da un punto a sus casillas. Luego dispara a la casilla sin probar que tenga más puntos.
    Una casilla sin puntos no puede tener un barco, así que tu bot deja de malgastar disparos en huecos pequeños. La paridad sale sola, porque un fallo quita puntos a sus vecinas.
    La misma cuenta remata un barco tocado. Haz que un sitio cuente muchas veces por cada acierto que tape, y las casillas en línea con esos aciertos quedarán las primeras.
    Para comprobar tus cuentas, imprímelas en forma de cuadrícula. En el análisis de una partida puedes ver la probabilidad de cada casilla, y comparar.
lesson-count-empty = De cuántas maneras tapa cada casilla un barco de tres: 2 en una esquina, 6 en el centro.
lesson-count-after-misses = Tras seis fallos, algunos huecos cuentan 0.
lesson-hide = Esconde tu flota
lesson-hide-text =
    Una partida es una carrera, así que un disparo que malgasta tu rival vale tanto como uno que ahorras tú.
    Mantén tus barcos separados. Un rival que está rematando un barco dispara a su alrededor, y encuentra gratis al vecino.
    Un rival que cuenta colocaciones empieza por el centro, y llega a los bordes al final. Contra esos, pon ahí tus barcos, sobre todo el más corto. Contra los demás los bordes no ayudan, y la página de tu versión dice con cuáles te encuentras.
    No uses siempre los mismos sitios. Elige al azar entre los buenos, y de vez en cuando pon un barco en el centro, o un rival que mire tus partidas sabrá dónde disparar.
    En vez de pedir una flota al azar, envía una petición PLACEFLEET por cada barco, como explica el protocolo. Contra un rival que busca a ciegas, cualquier sitio es igual de bueno.
lesson-hide-middle = Estos están donde mira primero un rival que cuenta.
lesson-hide-edges = Estos están donde mira al final.

run-waiting = { $ahead ->
    [one] Esperando su turno, detrás de 1 equipo…
   *[other] Esperando su turno, detrás de { $ahead } equipos…
}
run-after-a-fault = La máquina de la clase tiene un fallo, que no es de tu programa. Se ha avisado a tu profesor, y volverá a intentarlo sola.
run-not-built = Tu programa no compila.
run-failed = Tu programa { $cause }. Disparos hechos: { $shots }.
run-played = { $result }. Disparos de tu programa: { $shots }.
run-goal-needs-a-measure = Una partida no basta para saber si cumple el objetivo de { $name } ({ $goal }). Entrégalo, y se medirá.

challenge-title = Desafiar a un rival
challenge-needs-a-version = Un desafío lo juega una versión que hayas entregado, y que juegue.
challenge-means = Estas partidas no cuentan para el Elo ni para la nota, y solo las ve tu equipo.
challenge-with = Con
challenge-begin = Desafiar
challenge-result = v{ $version } contra { $rival }. Ganadas: { $wins }; empatadas: { $draws }; perdidas: { $losses }.
challenge-so-far = Van { $played } de { $games } partidas…
challenge-is-stopped = Se ha detenido, porque uno de los dos no juega en este momento.
challenge-see-the-games = Ver sus partidas

python-needs-a-reset = no hay ninguna partida en curso; llama a reset() para empezar una
python-too-many-ships = el paquete de Python admite flotas de hasta { $most } barcos; usa reglas con menos
python-bad-action = { $action } no es una acción; da un número entero de 0 a { $last }
python-bad-render-mode = no existe el render_mode { $mode }; usa uno de estos: { $known }
python-bad-observation = observation["{ $key }"] falta, o no es como la da el entorno; pasa la observación entera de un solo tablero
python-one-for-each-board = { $name } necesita un número para cada uno de los { $boards } tableros, pero tiene la forma { $shape }
python-nothing-to-choose = esta observación no deja ninguna casilla que elegir; empieza otra partida
python-repeated-shot = tu función eligió { $action } ({ $cell }), donde ya había disparado; elige una casilla donde observation["board"][0] valga 1
python-measure = { $mean } ± { $reach } disparos para hundir una flota, en { $fleets } flotas con { $rules }
python-no-fleets = con fleets = 0 no se mide nada; pasa fleets=1000
python-no-server = Nadie ha recogido { $request } todavía. Arranca `battleship serve` en esa carpeta, o haz que `battleship check` ejecute este programa.
python-action-is-no-number = { $action } no es una acción; da el número de una casilla, que es fila * columnas + columna, ambas desde 0
