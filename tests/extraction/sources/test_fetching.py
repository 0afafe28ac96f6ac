"""Names are resolved from a table, and each connection goes to this test's own server, whatever
address the fetcher asks for. So a broken guard shows in `web.asked` and reaches nothing."""

import gzip
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from extraction import limits
from extraction.sources.connections import Connector, is_public
from extraction.sources.fetching import Fetcher
from extraction.sources.url_lists import listed_urls
from tests.extraction.sources.files import SHEET, grids, read_file

PUBLIC, PRIVATE = "93.184.216.34", "10.1.2.3"
PAGE = b"<link rel=stylesheet href=s.css><table><td><i>9</i>1"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, time.monotonic()))
        with suppress(OSError):
            if self.path == "/drip":
                for _ in range(500):
                    self.wfile.write(b"H")
                    time.sleep(0.01)
                return
            status, headers, body = self.server.routes.get(self.path, (404, {}, b""))
            self.send_response(status)
            for header in {"Content-Type": "text/html", **headers}.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class Web(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes = {"/": (200, {}, PAGE), "/s.css": (200, {"Content-Type": "text/css"}, SHEET)}
        self.names = {"shop.test": [[PUBLIC]], "inside.test": [[PRIVATE]]}
        self.requests, self.asked = [], []

    def resolve(self, host):
        answers = self.names.get(host)
        if answers is None:
            raise socket.gaierror("no such name")
        return answers.pop(0) if len(answers) > 1 else answers[0]

    def connect(self, address, seconds):
        self.asked.append(address[0])
        return socket.create_connection(self.server_address, seconds)

    def fetcher(self, allow_private=False, delay=0, **options):
        connector = Connector(allow_private, self.resolve, self.connect)
        return Fetcher(delay=delay, connector=connector, **options)


@pytest.fixture
def web():
    with Web() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_list_is_fetched_with_its_styles_and_one_failure_sinks_nothing(web, tmp_path):
    urls = b"http://nowhere.test/\nhttp://shop.test/gone\nhttp://shop.test/#top\n"
    tables, problems = read_file(tmp_path, "urls.txt", urls, fetcher=web.fetcher())
    assert (grids(tables), tables[0].url) == ([[["1"]]], "http://shop.test/")
    assert [str(problem) for problem in problems] == [
        "http://nowhere.test/: It could not be fetched (no such name).",
        "http://shop.test/gone: The server answered with status 404.",
    ]


def test_without_a_fetcher_a_list_is_not_fetched(tmp_path):
    _, [problem] = read_file(tmp_path, "urls.txt", b"http://shop.test/")
    assert "list of URLs" in problem.reason


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.0.0.1", "172.16.0.1", "192.168.1.1", "100.64.0.1"),
        *("169.254.1.1", "224.0.0.1", "::1", "::", "fd00::1", "fe80::1%eth0", "fec0::1"),
        *("::ffff:127.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
    ],
)
def test_these_are_not_public(address):
    assert not is_public(address)
    assert is_public(PUBLIC)


@pytest.mark.parametrize(
    "url",
    ["http://inside.test/", "http://shop.test/moved", "http://mixed.test", "http://turn.test"],
)
def test_no_private_address_is_reached_by_name_redirect_or_dns_change(web, url):
    web.routes["/moved"] = (302, {"Location": "http://inside.test/"}, b"")
    web.names |= {"mixed.test": [[PUBLIC, PRIVATE]], "turn.test": [[PUBLIC], [PRIVATE]]}
    assert "private or loopback address" in web.fetcher().page(url).reason
    assert PRIVATE not in web.asked


def test_no_resource_comes_from_a_private_address(web):
    page = web.fetcher().page("http://shop.test/")
    assert page.resources.get("http://inside.test/s.css") is None
    assert page.resources.get("s.css").content == SHEET
    assert PRIVATE not in web.asked


def test_the_operator_can_allow_private_addresses(web):
    assert web.fetcher(allow_private=True).page("http://inside.test/").content == PAGE
    assert not Fetcher().connector.allow_private


def test_robots_txt_is_read_once_and_obeyed_after_a_redirect_too(web):
    web.routes["/robots.txt"] = (200, {}, b"User-agent: tablegold\nDisallow: /*secret")
    web.routes["/moved"] = (301, {"Location": "/a/secret"}, b"")
    fetcher = web.fetcher()
    for path in ("secret", "moved"):
        assert "robots.txt forbids" in fetcher.page(f"http://shop.test/{path}").reason
    assert [path for path, _ in web.requests] == ["/robots.txt", "/moved"]


def test_requests_to_one_host_are_spaced(web):
    assert len(list(web.fetcher(delay=0.05).pages(["http://shop.test/"] * 3))) == 3
    times = [moment for _, moment in web.requests]
    assert min(b - a for a, b in zip(times, times[1:], strict=False)) >= 0.05  # noqa: RUF007


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ((302, {"Location": "/"}, b""), "redirects more than"),
        ((302, {"Location": "ftp://shop.test/"}, b""), "not an http or https address"),
        ((200, {"Content-Type": "application/pdf"}, b""), "application/pdf, not a page"),
        ((200, {"Content-Length": "900"}, PAGE), "broke off"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(2**21))), "limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_answer_is_refused_with_its_cause(web, monkeypatch, route, cause):
    monkeypatch.setattr(limits, "FETCH_BYTES", limits.MEGABYTE)
    web.routes["/"] = route
    assert cause in web.fetcher().page("http://shop.test/").reason


def test_a_slow_drip_is_cut_off(web):
    problem = web.fetcher(seconds=0.3).page("http://shop.test/drip")
    assert problem.reason == "It took longer than the limit of 0.3 seconds."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", b"# shops\n\n  http://a.test/x,y \nhttps://www.b.test\nhttp://a.test/x,y"),
        ("a.txt", "Shops\r\nhttp://a.test/x,y\r\nwww.b.test\r\n".encode("utf-16")),
        ("a.csv", b'\xef\xbb\xbfname,url\nA,"http://a.test/x,y"\n,\nB,www.b.test\n'),
        ("A.CSV", b"name;url\nK\xf6ln;http://a.test/x,y\nB;www.b.test\n"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(name, content):
    assert listed_urls(content, name) == (["http://a.test/x,y", "https://www.b.test"], [])
