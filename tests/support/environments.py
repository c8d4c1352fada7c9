import os
import sys

from support import run


class Environment:
    """An empty virtual environment that cannot see the checkout."""

    def __init__(self, folder):
        run(sys.executable, "-m", "venv", folder / "venv")
        self.folder = folder
        self.bin = folder / "venv" / "bin"
        self.variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(self, program, *arguments):
        return run(self.bin / program, *arguments, cwd=self.folder, env=self.variables).stdout

    def install(self, *arguments):
        self.run("pip", "install", "--quiet", "--no-compile", *arguments)
