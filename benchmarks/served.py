"""Time ct-ask on 1,000 names, against a stand-in server that takes 0.1 s over each answer."""

import json
import os
import subprocess
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from colortools.served.model import PARALLEL

NAMES, SECONDS_AN_ANSWER = 1000, 0.1
REPLY = json.dumps({"choices": [{"message": {"content": '{"hex": "#336699"}'}}]}).encode()


class SlowModel(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(SECONDS_AN_ANSWER)
        self.send_response(200)
        self.send_header("Content-Length", str(len(REPLY)))
        self.end_headers()
        self.wfile.write(REPLY)

    def log_message(self, *details):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = PARALLEL


def main() -> None:
    rows = "".join(json.dumps({"name": f"shade {number}"}) + "\n" for number in range(NAMES))
    floor = NAMES * SECONDS_AN_ANSWER / PARALLEL
    with Server(("127.0.0.1", 0), SlowModel) as server, tempfile.TemporaryDirectory() as cache:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        for run in ("first run", "from the cache"):
            started, cpu_before = time.perf_counter(), sum(os.times()[2:4])
            done = subprocess.run(
                ["ct-ask", "--server", url, "--model", "stand-in"],
                input=rows,
                env={**os.environ, "XDG_CACHE_HOME": cache},
                capture_output=True,
                text=True,
                check=True,
            )
            seconds, cpu = time.perf_counter() - started, sum(os.times()[2:4]) - cpu_before
            assert done.stdout.count('"estimate":"#336699"') == NAMES
            print(f"{run}: {seconds:.1f} s ({cpu:.1f} s of CPU)")
    print(f"the server's own time, with {PARALLEL} requests at once: {floor:.1f} s")


if __name__ == "__main__":
    main()
