"""Work that is the same for every test is done once. None of this changes what the site does."""

import gc
import os
import shutil
from contextlib import suppress
from functools import cache
from itertools import count
from types import MethodType

import jwt.algorithms
import pytest
from jinja2 import BytecodeCache
from lti1p3platform.registration import Registration
from pylti1p3.dynamic_registration import generate_key_pair
from werkzeug.routing import Rule

from question_bank import verify
from quizapp.imports import lighten_imports

_MEMORY, _ROOM = "/dev/shm", 2 * 10**9
_SELDOM = 50_000, 20


def pytest_configure():
    # As the command does for itself.
    lighten_imports()
    gc.set_threshold(*_SELDOM)
    # Every commit waits for the disk, unless there is none.
    with suppress(OSError):
        if os.access(_MEMORY, os.W_OK) and shutil.disk_usage(_MEMORY).free > _ROOM:
            os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", _MEMORY)


def pytest_collection_finish():
    """What has been imported is never garbage, so it need not be searched again and again."""
    gc.freeze()


def pytest_runtest_setup():
    """A command that an earlier test ran in this process will have set its own threshold."""
    gc.set_threshold(*_SELDOM)


@pytest.fixture(scope="session", autouse=True)
def compiled_routes():
    """Each new app would parse every route, and compile two functions for it."""
    compiled, compile_rule = {}, Rule.compile

    def remembered(rule):
        key = rule.rule, rule.subdomain, rule.host, rule.merge_slashes, repr(rule.defaults)
        key += tuple(rule.map.converters.values())
        if first := compiled.get(key):
            rule._parts, rule._trace, rule._converters = first._parts, first._trace, first._converters
            rule.arguments |= first.arguments
            rule._build = MethodType(first._build.__func__, rule)
            rule._build_unknown = MethodType(first._build_unknown.__func__, rule)
        else:
            compile_rule(rule)
            compiled[key] = rule

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "compile", remembered)
        yield


class _CompiledTemplates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


@pytest.fixture(scope="session")
def compiled_templates():
    return _CompiledTemplates()


@pytest.fixture(scope="session")
def share_statements():
    """Lets an engine use the SQL that earlier ones compiled, which SQLAlchemy files under their dialect object."""
    dialects, statements = {}, {}

    def share(engine):
        if engine.name not in dialects:
            # A dialect learns about its database as it first connects.
            engine.connect().close()
            engine.dispose()
        engine.dialect = dialects.setdefault(engine.name, engine.dialect)
        engine.update_execution_options(compiled_cache=statements)

    return share


@pytest.fixture(scope="session", autouse=True)
def checked_once():
    """Many tests import the same question of a teacher's, and each would try it on the same seeds."""
    with pytest.MonkeyPatch.context() as patch:
        for check in (verify.faults, verify.ways_to_learn):
            patch.setattr(f"quizapp.authoring.checking.{check.__name__}", cache(check))
        yield


_private_key = cache(jwt.algorithms.load_pem_private_key)
_public_half = cache(Registration.get_jwk)
_key_pair = cache(lambda bits, number: generate_key_pair(bits))


@pytest.fixture
def quick_keys(monkeypatch):
    """Making an RSA key is slow, and so is reading one to sign with. A test's keys still differ from each other."""
    numbers = count()
    monkeypatch.setattr("quizapp.platforms.keys.generate_key_pair", lambda bits: _key_pair(bits, next(numbers)))
    monkeypatch.setattr("jwt.algorithms.load_pem_private_key", _private_key)
    monkeypatch.setattr(Registration, "get_jwk", staticmethod(lambda pem: dict(_public_half(pem))))
