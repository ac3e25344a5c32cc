//! A review in words, for the terminal and the pages alike.

use battleship_engine::{BySide, Side};
use battleship_lang::{Lang, tr};

use super::game::Luck;
use super::habits::{Habit, Remark};
use super::team::TeamReview;

/// A chance that is not zero never shows as zero.
fn percent(chance: f32) -> String {
    if chance > 0.0 && chance < 0.005 { "<1%".into() } else { format!("{:.0}%", 100.0 * chance) }
}

fn decimal(lang: Lang, number: f32) -> String {
    format!("{number:.1}").replace('.', lang.pick(".", ","))
}

impl Remark {
    /// The habit, its remedy, and a move to look at.
    pub fn explain(&self, lang: Lang) -> String {
        let habit = match self.habit {
            Habit::Impossible => lang.pick(
                "where no ship could be. Rule out the cells that no remaining ship can cover",
                "donde no podía haber un barco. Descarta las casillas que no puede cubrir ningún barco restante",
            ),
            Habit::WoundedLeftAlone => lang.pick(
                "with a wounded ship left alone. Finish a ship before you search on",
                "dejando en paz un barco tocado. Remata un barco antes de seguir buscando",
            ),
            Habit::PoorFollowUp => lang.pick(
                "on the wrong side of a wounded ship. Follow the line of its hits, on the side with more room",
                "al lado equivocado de un barco tocado. Sigue la línea de sus impactos, por donde quede más sitio",
            ),
            Habit::WastefulSearch => lang.pick(
                "searching where few ships fit. Search open water, and leave gaps that the shortest ship cannot hide in",
                "buscando donde caben pocos barcos. Busca en aguas abiertas, dejando huecos donde no quepa el barco más corto",
            ),
        };
        let Self { shots, move_number, shot: (cell, chance), best: (best_cell, best), .. } = *self;
        let noun = if shots == 1 { lang.pick("shot", "disparo") } else { lang.pick("shots", "disparos") };
        let game = self.game.map(|id| tr!(lang, " of game {id}", " de la partida {id}")).unwrap_or_default();
        let (chance, best) = (percent(chance), percent(best));
        tr!(
            lang,
            "{shots} {noun} {habit}. See move {move_number}{game}: {cell} had {chance}, and {best_cell} {best}.",
            "{shots} {noun} {habit}. Mira la jugada {move_number}{game}: {cell} tenía un {chance}, y {best_cell} un {best}."
        )
    }
}

impl Luck {
    /// How lucky one player was.
    pub fn explain(self, lang: Lang) -> String {
        let (hits, expected, usual) =
            (self.hits, decimal(lang, self.expected), decimal(lang, self.variance.sqrt()));
        let verdict = match self.surplus() / self.variance.sqrt().max(0.5) {
            1.0.. => lang.pick("good luck", "buena suerte"),
            ..-1.0 => {
                lang.pick("bad luck, or a well-hidden fleet", "mala suerte, o una flota bien escondida")
            }
            _ => lang.pick("ordinary luck", "una suerte normal"),
        };
        tr!(
            lang,
            "Hits: {hits}, where its shots promised {expected} ± {usual}. That is {verdict}.",
            "Impactos: {hits}, cuando sus disparos prometían {expected} ± {usual}. Eso es {verdict}."
        )
    }

    /// How much of the lead in hits was luck.
    pub fn explain_result(lang: Lang, names: &BySide<String>, luck: BySide<Self>) -> String {
        let leader = if luck.first.hits >= luck.second.hits { Side::First } else { Side::Second };
        let (own, other, name) = (luck[leader], luck[leader.other()], &names[leader]);
        let (lead, by_luck) = (own.hits - other.hits, own.surplus() - other.surplus());
        let (by_play, amount) = (decimal(lang, (lead as f32 - by_luck).abs()), decimal(lang, by_luck.abs()));
        if by_luck <= 0.0 {
            tr!(
                lang,
                "{name} led by {lead} in hits, and none of that was luck: with even luck it would have led by {by_play}.",
                "{name} sacó {lead} de ventaja en impactos, y nada de eso fue suerte: con igual suerte habría sacado {by_play}."
            )
        } else if by_luck < lead as f32 {
            tr!(
                lang,
                "{name} led by {lead} in hits, of which {amount} were luck and {by_play} better shots.",
                "{name} sacó {lead} de ventaja en impactos, de los que {amount} fueron suerte y {by_play} mejores disparos."
            )
        } else {
            tr!(
                lang,
                "{name} led by {lead} in hits, and all of that was luck: with even luck it would have been {by_play} behind.",
                "{name} sacó {lead} de ventaja en impactos, y todo fue suerte: con igual suerte habría quedado {by_play} por detrás."
            )
        }
    }
}

impl TeamReview {
    /// Whether its fleets, and then its first shots, can be predicted.
    pub fn explain_patterns(&self, lang: Lang) -> [String; 2] {
        let placing =
            (lang.pick("Its fleets", "Sus flotas"), lang.pick("fire there first", "disparará ahí primero"));
        let opening = (
            lang.pick("Its first shots", "Sus primeros disparos"),
            lang.pick("hide elsewhere", "se esconderá en otro sitio"),
        );
        [(&self.placing, placing), (&self.opening, opening)].map(|(pattern, (what, threat))| {
            let (own, usual) = (percent(pattern.overlap), percent(pattern.chance_overlap));
            match pattern.is_predictable {
                None => tr!(lang, "{what}: too few games to tell.", "{what}: hay muy pocas partidas para saberlo."),
                Some(true) => tr!(
                    lang,
                    "{what} can be predicted: two games share {own} of those cells, against {usual} by chance. An opponent \
                     that learns will {threat}.",
                    "{what} se pueden predecir: dos partidas comparten el {own} de esas casillas, frente al {usual} por azar. \
                     Un rival que aprenda {threat}."
                ),
                Some(false) => tr!(
                    lang,
                    "{what} show no pattern worth using: two games share {own} of those cells, against {usual} by chance.",
                    "{what} no muestran un patrón aprovechable: dos partidas comparten el {own} de esas casillas, frente al \
                     {usual} por azar."
                ),
            }
        })
    }
}
