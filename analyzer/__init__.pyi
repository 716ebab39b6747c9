# The public names. Type checkers read this file, and so does `__init__.py`.

from analyzer.counting.analysis import Analysis as Analysis
from analyzer.counting.bets import BetAnalysis as BetAnalysis
from analyzer.counting.round import Round as Round
from analyzer.errors import InputError as InputError
from analyzer.game.model import Game as Game
from analyzer.questions.advice import advise as advise
from analyzer.questions.advice import strategy as strategy
from analyzer.questions.audit import audit as audit
from analyzer.questions.compare import compare as compare
from analyzer.questions.compare import published as published
from analyzer.questions.design import design as design
from analyzer.questions.figures import figure as figure
from analyzer.questions.formula import formula as formula
from analyzer.questions.odds import analyze as analyze
from analyzer.questions.odds import hands as hands
from analyzer.questions.risk import risk as risk
from analyzer.questions.settle import settle as settle
from analyzer.questions.validate import validate as validate
from analyzer.questions.vectors import vectors as vectors
from analyzer.questions.verify import verify as verify
from analyzer.reading.catalog import catalog as catalog
from analyzer.reading.catalog import catalog_text as catalog_text
from analyzer.reading.load import load as load
from analyzer.reading.load import load_all as load_all
from analyzer.reading.source import read as read
from analyzer.writing.cite import cite as cite
from analyzer.writing.gamefile import fingerprint as fingerprint
from analyzer.writing.gamefile import save as save
from analyzer.writing.gamefile import to_toml as to_toml
from analyzer.writing.pages.vectors import vector_lines as vector_lines
from analyzer.writing.render import render as render
from analyzer.writing.report import report as report
from analyzer.writing.sync import sync as sync

__version__: str
