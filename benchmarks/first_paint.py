"""Open a project as `cner PROJECT` does, print the time of the first painted sentence, and exit."""

import os
import sys
import time

from app import cli


def main(project: str) -> None:
    cli.tune_interpreter()
    # The real command, too, imports the window only after that.
    from app.gui.canvas.view import Canvas

    paint = Canvas.paintEvent

    def paint_and_exit(canvas, event):
        paint(canvas, event)
        print(time.time(), flush=True)
        os._exit(0)

    Canvas.paintEvent = paint_and_exit
    sys.exit(cli.run([project]))


if __name__ == "__main__":
    main(sys.argv[1])
