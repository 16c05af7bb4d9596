"""The sizes and colours that all pictures share."""

# A phone shows this at a little under half size, so SMALL comes out at about 10 px.
WIDTH = 800
MARGIN = 24
LEFT = MARGIN
RIGHT = WIDTH - MARGIN

LARGE = 40
BODY = 32
MEDIUM = 26
SMALL = 22

# Pictures are opaque, so they read the same on Discord's light and dark themes.
BACKGROUND = "#171b26"
STRIPE = "#202635"
PANEL = "#2a3245"
HIGHLIGHT = "#283a6b"
RULE = "#4a556f"

INK = "#f4f6fb"
MUTED = "#b0b9cc"
BLUE = "#8fb0ff"
GOLD = "#f5c85c"
GREEN = "#62dd9b"
RED = "#ff8a8a"

WIN_FILL = "#1f4a3a"
LOSS_FILL = "#482a35"
GOLD_FILL = "#40361c"
BAND_FILL = "#2b3c6b"
CHART_FILL = "#212c4a"
