"""What the conformance tests ask of kazoo. Usage: kazoo_scenarios.py SCENARIO HOST:PORT"""

import sys
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

from kazoo import exceptions as errors
from kazoo.client import KazooClient
from kazoo.security import make_digest_acl

PATIENCE = 90


def connect(address, **options):
    client = KazooClient(address, timeout=120, **options)
    client.start(PATIENCE)
    return client


def states_of(client):
    states = Queue()
    client.add_listener(states.put)
    return states


def same(expected, actual):
    assert expected == actual, f"expected {expected!r} but got {actual!r}"


def told(queue, *expected):
    for each in expected:
        same(each, queue.get(timeout=PATIENCE))


def refused(error, call, *args):
    try:
        result = call(*args)
    except error:
        return
    raise AssertionError(f"expected {error.__name__} but got {result!r}")


def nodes(zk):
    same((3, 9), zk.server_version()[:2])
    same("imok", zk.command(b"ruok"))
    same("/k/é", zk.create("/k/é", None, makepath=True))
    same(None, zk.get("/k/é")[0])
    path, stat = zk.create("/k/s", b"x", sequence=True, include_data=True)
    same("/k/s0000000001", path)
    same((b"x", stat), zk.get(path))
    same(2, zk.get_children("/k", include_data=True)[1].numChildren)
    same("/k", zk.sync("/k"))
    refused(errors.BadVersionError, zk.set, "/k", b"", 5)
    refused(errors.NotEmptyError, zk.delete, "/k")

    failing = zk.transaction()
    failing.create("/t")
    failing.check("/k", 5)
    failing.delete("/t")
    same(
        [errors.RolledBackError, errors.BadVersionError, errors.RuntimeInconsistency],
        [type(result) for result in failing.commit()],
    )
    passing = zk.transaction()
    passing.create("/t")
    passing.set_data("/t", b"y")
    results = passing.commit()
    same(["/t", zk.exists("/t")], results)


def acls(zk, other):
    zk.add_auth("digest", "app:secret")
    acl = [make_digest_acl("app", "secret", all=True)]
    zk.create("/private", b"p", acl=acl)
    same(acl, zk.get_acls("/private")[0])
    refused(errors.NoAuthError, other.get, "/private")


def recipes(zk, other):
    zk.create("/total", b"0")

    def compete(client):
        counter = client.Counter("/counter")
        for _ in range(10):
            with client.Lock("/lock"):
                client.set("/total", b"%d" % (int(client.get("/total")[0]) + 1))
                counter += 1

    with ThreadPoolExecutor() as pool:
        list(pool.map(compete, [zk, other]))
    same(b"20", zk.get("/total")[0])
    same(20, zk.Counter("/counter").value)

    zk.LockingQueue("/queue").put_all([b"first", b"second"])
    queue = other.LockingQueue("/queue")
    same(b"first", queue.get(PATIENCE))
    same(True, queue.consume())
    same(True, zk.Semaphore("/pool").acquire())
    same(False, other.Semaphore("/pool").acquire(blocking=False))


def everything(address):
    zk, other = connect(address), connect(address)
    nodes(zk)
    acls(zk, other)
    recipes(zk, other)

    zk.Party("/party", "me").join()
    values = Queue()
    zk.DataWatch("/t", lambda data, stat: values.put(data))
    told(values, b"y")
    session = zk.client_id
    states = [states_of(zk), states_of(other)]
    print("restart the server")
    for each in states:
        told(each, "SUSPENDED", "CONNECTED")
    same(session, zk.client_id)
    same(b"p", zk.get("/private")[0])
    other.set("/t", b"z")
    told(values, b"z")
    same(["me"], list(other.Party("/party")))
    zk.stop()
    same([], list(other.Party("/party")))
    other.stop()


def expiry(address):
    zk = connect(address)
    states = states_of(zk)
    zk.create("/mine", ephemeral=True)
    session = zk.client_id
    print("expire the session")
    told(states, "SUSPENDED", "LOST", "CONNECTED")
    assert zk.client_id != session
    same(None, zk.exists("/mine"))
    zk.stop()


def read_only(address):
    zk = connect(address, read_only=True)
    same("CONNECTED_RO", zk.client_state)
    same(b"kept", zk.get("/app")[0])
    refused(errors.NotReadOnlyCallError, zk.set, "/app", b"")
    zk.stop()


if __name__ == "__main__":
    globals()[sys.argv[1]](sys.argv[2])
