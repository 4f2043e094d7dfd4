"""The ground as bits, which `static/js/board/ground.js` paints."""
