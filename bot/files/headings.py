"""The words that columns are headed with.

They are English, German, French, Spanish, Portuguese, Italian, Dutch and Japanese. In each list,
earlier words are preferred.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain

LONGEST_HEADING = 60
# A bracketed remark, as in "Date (UTC)", is dropped unless it tells two columns apart.
REMARK = re.compile(r"(?<=\w)\s*[(\[](?!(?:[12ab]|ht|home|away|half.?time)[)\]]).*[)\]]")
OF = re.compile(r"(?<=\w )(?:d[aeiou]|de[lrs]|della|van) (?:la |l')?(?=\w)|の")
TOTALS = re.compile(r"(grand )?total[es]?:?|summe|gesamt|totaal|合計|average", re.IGNORECASE)

Pairs = Sequence[tuple[str, str]]
Partners = dict[str, list[tuple[int, str]]]  # a first heading -> the rank and second of each pair


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    """A heading without case, accents, spaces or punctuation."""
    text = unicodedata.normalize("NFKD", heading[:LONGEST_HEADING]).casefold()
    text = re.sub("[\u0300-\u036f]", "", text)
    return "".join(filter(str.isalnum, OF.sub("", REMARK.sub("", text))))


def find(keys: list[str], names: Sequence[str]) -> int | None:
    """The position of the first of these headings that a header has."""
    present = set(keys)
    return next((keys.index(name) for name in names if name in present), None)


def _words(text: str) -> list[str]:
    return [heading_key(word) for word in text.split()]


def _pairs(text: str) -> Pairs:
    split = (pair.partition("/") for pair in text.split())
    return [(heading_key(first), heading_key(second)) for first, _, second in split]


PLAYERS = _words(
    "player team name p side entrant participant spieler mannschaft teilnehmer joueur equipe nom"
    " jugador equipo nombre jogador time nome giocatore squadra speler ploeg naam"
    " プレイヤー プレーヤー 選手 チーム 対局者 名前"
)
NUMBERED = _pairs("1/2 a/b")
WHITE_AND_BLACK = _pairs(
    "white/black weiß/schwarz blancs/noirs blanc/noir blancas/negras brancas/pretas"
    " brancas/negras bianco/nero wit/zwart 白/黒 白番/黒番"
)
SENTE_AND_GOTE = _pairs("sente/gote 先手/後手")
HOME_AND_AWAY = _pairs(
    "home/away home/visitor home/visitors home/visiting home/guest home/road heim/gast"
    " heim/auswärts domicile/extérieur àdomicile/àlextérieur domicile/visiteur recevant/visiteur"
    " locaux/visiteurs local/visitante mandante/visitante casa/fora casa/visitante casa/fuera"
    " visitado/visitante casa/trasferta casa/ospite casa/ospiti casa/fuori thuis/uit"
    " ホーム/アウェイ ホーム/アウェー ホーム/ビジター"
)
AGAINST_OPPONENT = _pairs(
    "player/opponent team/opponent name/opponent yourname/opponent your/opponent your/opponents"
    " spieler/gegner joueur/adversaire jugador/rival jugador/oponente jogador/adversário"
    " giocatore/avversario speler/tegenstander プレイヤー/対戦相手 選手/対戦相手 名前/対戦相手"
)
SIDES = [
    *((noun + a, noun + b) for noun in PLAYERS for a, b in [*NUMBERED, ("one", "two")]),
    *HOME_AND_AWAY,
    *WHITE_AND_BLACK,
    *SENTE_AND_GOTE,
    *_pairs("first/second red/blue challenger/defender pl1/pl2 j1/j2"),
    *AGAINST_OPPONENT,
]
WINNER_AND_LOSER = _pairs(
    "winner/loser winning/losing won/lost victor/defeated winner/looser wonby/lostby whowon/wholost"
    " sieger/verlierer gewinner/verlierer siegerin/verliererin vainqueur/perdant gagnant/perdant"
    " vainqueur/vaincu ganador/perdedor vencedor/perdedor ganhador/perdedor vencedor/derrotado"
    " vincitore/perdente vincitore/sconfitto vincente/perdente winnaar/verliezer"
    " 勝者/敗者 勝ち/負け"
)
POINTS = _words("points pts punkte puntos pontos punti punten ポイント")
SCORE_WORDS = [
    *_words(
        "score goals sets games legs frames wins tore sätze buts goles gols golos placar marcador"
        " gol reti punteggio doelpunten スコア 得点"
    ),
    *POINTS,
]
SCORE_PAIRS = _pairs("fthg/ftag hg/ag gf/ga s1/s2 for/against")
FORFEITED = _words("forfeited forfeit dq walkover")
# These may also head something else: a weekday, a yes or no, or when a form was filled in.
WEAK_DATES = _words(
    "timestamp day completedat completed played finishedat finished endedat startedat startat"
    " tag jour día giorno dag zeitstempel horodateur marcatemporal タイムスタンプ"
)
SINGLES = {
    role: _words(words)
    for role, words in {
        "date": "date datetime playedat dateplayed playedon matchdate gamedate utcdate when datum"
        " spieldatum speeldatum fecha data 日付 日時 試合日 対局日 対戦日 年月日 asof"
        " timestamp day",
        "time": "time kickoff ko starttime utctime timeofday uhrzeit zeit anstoß heure hora horário"
        " ora orario tijd aanvang 時刻 時間 開始時刻",
        "score": "score ft finalscore fulltime ftscore scores scorescsv scoreline final ergebnis"
        " endstand placar marcador punteggio uitslag eindstand スコア resultado resultat risultato"
        " sets games goals sätze tore",
        "result": "result outcome ftr res wl wld wdl resultaat esito 結果 勝敗",
        "draw": "draw drawn tie isdraw unentschieden empate pareggio gelijkspel 引き分け",
        "drawn_games": "drawngames gamesdrawn gamedraws",
        "status": f"{' '.join(FORFEITED)} displayscore status state comment statut estado stato",
        "edition": "edition",
        "note": "note notes",
        "player": "player name playername team teamname member user username club spieler joueur"
        " nom jugador nombre jogador nome giocatore speler naam 名前 氏名 選手 プレイヤー",
        "rating": "rating elo elorating startingrating startrating currentrating initialrating mmr"
        " newrating wertung dwz ttr レーティング レート",
        "deviation": "deviation rd ratingdeviation",
        "merit": "merit carriedmerit meritcarried meritpoints meritpts totalmerit",
    }.items()
}


# Where each player of a game has a row.
ENTRANTS = [
    *_words("driver drivername racer rider pilot pilote pilota piloto fahrer coureur ドライバー"),
    *(word for word in SINGLES["player"] if word not in ("team", "teamname", "club")),
    *_words("participant entrant competitor athlete gamertag driverid playerid team teamname club"),
]
WON_HEADINGS = _words("won win winner iswinner")
PLACES = _words(
    "place pos position placing placement finish finishposition finishingposition finishpos"
    " finalposition positiontext platz platzierung rang classement posición puesto"
    " lugar posição colocação posizione plaats positie 順位 着順 rank standing"
)
PLACES_IN_WORDS = [*SINGLES["result"], *WON_HEADINGS]
SIDE_HEADINGS = _words("side seite")
TEAM_HEADINGS = _words("team teamname teamid squad pair mannschaft équipe equipo squadra チーム")
OWN_SCORES = _words("score finalscore totalscore vp victorypoints punktzahl スコア 得点")
MATCHES = [
    noun + ending
    for noun in _words(
        "match game race round rnd heat pod table lobby session event grandprix gp track circuit"
        " course spiel partie rennen runde tisch manche carrera ronda partida corrida gara partita"
        " wedstrijd ronde 試合 レース"
    )
    for ending in ("", "id", "no", "nr", "num", "number", "name")
]
MATCH_GROUPS = _words("season year week tournament cup division group stage")


def _as_names(sides: Sequence[str]) -> list[str]:
    """Home, home team, Heimmannschaft, equipo local and so on."""
    after = "team player name teamname mannschaft spieler ploeg speler チーム 名"
    before = "team player name equipe joueur nom equipo jugador time jogador squadra giocatore"
    forms = [
        "{}",
        *("{}" + word for word in _words(after)),
        *(word + "{}" for word in _words(before)),
        "{}id",
    ]
    return [form.format(side) for form in forms for side in sides]


def _as_scores(sides: Pairs) -> list[tuple[str, str]]:
    return [
        (form.format(first, word), form.format(second, word))
        for word in SCORE_WORDS
        for form in ("{0}{1}", "{1}{0}", "{0}team{1}", "{0}s{1}")
        for first, second in sides
    ]


def _partners(pairs: Pairs) -> Partners:
    partners: Partners = {}
    for rank, (first, second) in enumerate(pairs):
        partners.setdefault(first, []).append((rank, second))
    return partners


WINNERS = _as_names([winner for winner, _ in WINNER_AND_LOSER])
LOSERS = _as_names([loser for _, loser in WINNER_AND_LOSER])
_PLAYER_PAIRS = [
    pair for a, b in SIDES for pair in zip(_as_names([a]), _as_names([b]), strict=True)
]
NAME_HEADINGS = {*chain(*_PLAYER_PAIRS), *WINNERS, *LOSERS, *PLAYERS, *ENTRANTS}
PLAYER_PAIRS = _partners(_PLAYER_PAIRS)


# These run to many thousand pairs, so they are listed only once a file is read.
@cache
def side_scores() -> Partners:
    return _partners([*_as_scores([*NUMBERED, *SIDES, ("for", "against")]), *SCORE_PAIRS])


@cache
def winner_scores() -> Partners:
    return _partners(_as_scores([*WINNER_AND_LOSER, ("w", "l"), *NUMBERED]))
