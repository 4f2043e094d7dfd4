"""The colours of tokens and sides in a picture. A test holds them equal to those that a browser shows."""

from app.views.vocabulary import Colour, Side

PALETTE: dict[str, str] = {
    Colour.SLATE: "#59657a",
    Colour.RED: "#b93f3a",
    Colour.ORANGE: "#b45f14",
    Colour.GREEN: "#2f7d46",
    Colour.TEAL: "#16797f",
    Colour.BLUE: "#3268c2",
    Colour.VIOLET: "#7550c4",
    Colour.PINK: "#b53f83",
    Side.PARTY: "#f3f6ff",
    Side.HOSTILE: "#ff9187",
    Side.NEUTRAL: "#b9bcc4",
    Side.TEAM_1: "#6fb4ff",
    Side.TEAM_2: "#ffd24a",
    Side.TEAM_3: "#6fe39a",
    Side.TEAM_4: "#d69bff",
    Side.TEAM_5: "#5fe6e0",
    Side.TEAM_6: "#ffa8d2",
}
