"""Many visitors at once. They speak Streamlit's protocol on loopback and draw nothing.

Thirty browsers on the server's own cores would measure the browsers.
"""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlencode

import psutil
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from benchmarks.stage import HOST, Server

VISITORS, ACTIONS, PAUSE = 30, 12, 5.0
PAGES = ("kmeans", "mixtures", "temperature", "choose-k", "results")
SIZES = (300, 500, 1_000, 2_000)
PATIENCE = 120  # seconds
SUCCESS = ForwardMsg.FINISHED_SUCCESSFULLY


class Client:
    def __init__(self, server: Server, page: str, **query: object) -> None:
        address = f"ws://{HOST}:{server.port}/_stcore/stream"
        self.socket = connect(address, max_size=None, proxy=None, compression=None, legacy=True)
        self.numbers: dict[str, str] = {}  # label -> widget id
        self.errors = 0
        self.wait = 0.0  # seconds from the latest action to its picture
        self.go(page, urlencode(query))

    def go(self, page: str, query: str = "") -> None:
        self.page = page
        self._run(query_string=query)

    def set(self, label: str, value: int) -> None:
        self._run(widget_states={"widgets": [{"id": self.numbers[label], "double_value": value}]})

    def _run(self, **state: Any) -> None:
        self.numbers, began, drawn = {}, time.perf_counter(), 0.0
        request = BackMsg(rerun_script=ClientState(page_name=self.page, **state))
        self.socket.send(request.SerializeToString())
        while True:
            data = self.socket.recv(PATIENCE)
            assert isinstance(data, bytes)
            message = ForwardMsg.FromString(data)
            element = message.delta.new_element
            if element.HasField("number_input"):
                self.numbers[element.number_input.label] = element.number_input.id
            self.errors += element.HasField("exception") or element.alert.format == Alert.ERROR
            if element.bidi_component.component_name == "player" and not drawn:
                drawn = time.perf_counter()
            if message.HasField("script_finished") and message.script_finished == SUCCESS:
                self.wait = (drawn or time.perf_counter()) - began
                return


def crowd(server: Server) -> tuple[list[float], int]:
    """Seconds for each action, and the count of errors, while one more visitor runs big sweeps."""
    closing = time.monotonic() + PAUSE * (ACTIONS + 1)

    def visitor(seed: int) -> tuple[list[float], int]:
        rng = random.Random(seed)
        waits: list[float] = []
        time.sleep(rng.uniform(0, PAUSE))
        scene = {"data_seed": seed, "rows": rng.choice(SIZES), "clusters": rng.randint(2, 6)}
        client = Client(server, "kmeans", **scene)
        due = time.monotonic() + PAUSE
        for _ in range(ACTIONS):
            time.sleep(max(due - time.monotonic(), 0))
            due = time.monotonic() + PAUSE
            if "Clusters, K" in client.numbers and rng.random() < 0.6:
                client.set("Clusters, K", rng.randint(2, 8))
            else:
                client.go(rng.choice([page for page in PAGES if page != client.page]))
            waits.append(client.wait)
        client.socket.close()
        return waits, client.errors

    def sweeper() -> tuple[list[float], int]:
        client = Client(server, "data", rows=100_000, columns=10, clusters=8)
        for seed in range(1, 100):
            if time.monotonic() > closing:
                break
            client.set("Seed", seed)
            client.go("choose-k")
            client.go("data")
        client.socket.close()
        return [], client.errors

    with ThreadPoolExecutor(VISITORS + 1) as pool:
        futures = [pool.submit(sweeper), *(pool.submit(visitor, i) for i in range(VISITORS))]
        outcomes = [future.result() for future in futures]
    return [wait for waits, _ in outcomes for wait in waits], sum(errors for _, errors in outcomes)


def memory_by_change(server: Server, changes: int = 200) -> list[int]:
    """The server's resident bytes after each new data set has been made and clustered."""
    client, process, sizes = Client(server, "data", rows=5_000), psutil.Process(server.pid), []
    for seed in range(1, changes + 1):
        client.set("Seed", seed)
        client.go(PAGES[seed % 3])
        client.go("data")
        sizes.append(process.memory_info().rss)
    client.socket.close()
    return sizes
