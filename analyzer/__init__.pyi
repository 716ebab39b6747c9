# The public names, for type checkers. `__init__.py` imports each when it is first used.

from analyzer.analysis.bets import BetAnalysis as BetAnalysis
from analyzer.analysis.round import Round as Round
from analyzer.commands.analyze import Analysis as Analysis
from analyzer.commands.analyze import analyze as analyze
from analyzer.commands.analyze import figure as figure
from analyzer.commands.analyze import hands as hands
from analyzer.commands.audit import audit as audit
from analyzer.commands.compare import compare as compare
from analyzer.commands.compare import published as published
from analyzer.commands.design import design as design
from analyzer.commands.formula import formula as formula
from analyzer.commands.load import fingerprint as fingerprint
from analyzer.commands.load import load as load
from analyzer.commands.load import load_all as load_all
from analyzer.commands.odds import odds as odds
from analyzer.commands.read import read as read
from analyzer.commands.risk import risk as risk
from analyzer.commands.save import save as save
from analyzer.commands.save import to_toml as to_toml
from analyzer.commands.settle import settle as settle
from analyzer.commands.strategy import advise as advise
from analyzer.commands.strategy import strategy as strategy
from analyzer.commands.validate import validate as validate
from analyzer.commands.vectors import vector_lines as vector_lines
from analyzer.commands.vectors import vectors as vectors
from analyzer.commands.verify import verify as verify
from analyzer.errors import InputError as InputError
from analyzer.game.model import Game as Game
from analyzer.gamefiles.catalog import catalog as catalog
from analyzer.gamefiles.catalog import catalog_text as catalog_text
from analyzer.output.answer import render as render
from analyzer.publish.cite import cite as cite
from analyzer.publish.report import report as report
from analyzer.publish.sync import sync as sync

__version__: str
