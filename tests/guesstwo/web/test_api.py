import dataclasses
import json
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient
from hypothesis import example, given, settings
from hypothesis import strategies as st

import guesstwo
from guesstwo.kb.export.formats import FORMATS
from guesstwo.kb.language.mentions import MAX_PARAGRAPH
from guesstwo.web.api import EXAMPLES
from guesstwo.web.app import STATIC, create_app
from guesstwo.web.guard import MAX_BODY

HOME = "http://127.0.0.1:8022"
TEXT = "X has a trunk and tusks. Y squeaks and eats cheese. X is much bigger than Y."
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def client(app):
    with TestClient(app, HOME) as client:
        yield client


@pytest.fixture(scope="module")
def knowledge():
    return guesstwo.KnowledgeBase()


def plain(value):
    return json.loads(json.dumps(value, default=dataclasses.asdict))


@pytest.mark.parametrize(
    "options",
    [{}, {"explain": True}, {"top": 2}, {"constraints": False}, {"choices": ["mouse", "elephant"]}],
)
def test_solve_is_the_python_call(client, bundled, options):
    answer = client.post("/api/solve", json={"text": TEXT, **options}).json()
    assert answer["x"] == "elephant"
    assert answer == plain(bundled.solve(TEXT, **options))


def test_eight_clients_each_get_their_own_answer(client, bundled):
    texts = [each.text for each in EXAMPLES]
    expected = [plain(bundled.solve(text, explain=True)) for text in texts]
    with ThreadPoolExecutor(8) as clients:
        replies = clients.map(
            lambda text: client.post("/api/solve", json={"text": text, "explain": True}), texts * 4
        )
    assert [reply.json() for reply in replies] == expected * 4


def test_compare_and_diagram_are_the_python_calls(client, knowledge):
    pair = {"a": "Mice", "b": "elephant"}
    [verdict] = client.get("/api/compare", params=pair | {"scale": "heavier"}).json()
    assert (verdict["greater"], verdict["scale"]) == ("elephant", "weight")
    assert client.get("/api/compare", params=pair).json() == plain(knowledge.compare_all(**pair))
    query = {"scale": "size", "among": ["citrus", "berry"], "most": 12}
    diagram = knowledge.diagram(**query)
    assert diagram.links
    assert client.get("/api/diagram", params=query).json() == plain(diagram)
    assert client.get("/api/diagram.svg", params=query).text == diagram.svg()


@pytest.mark.parametrize("format", FORMATS)
def test_export_is_the_python_call_and_leaves_nothing(client, knowledge, format, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    reply = client.get("/api/export", params={"scale": "size", "among": "citrus", "format": format})
    assert not list(tmp_path.iterdir())
    assert reply.headers["content-disposition"] == f'attachment; filename="guesstwo-size{FORMATS[format]}"'
    assert knowledge.export(tmp_path / "own", format, scale="size", among="citrus", aspects=False)
    assert reply.content == (tmp_path / "own").read_bytes()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "text: Field required"),
        ({"text": 5}, "text: "),
        ({"text": " "}, "empty"),
        ({"text": "Lemons are sour."}, "neither X nor Y"),
        ({"text": "X" + "😀" * MAX_PARAGRAPH}, "the limit is 10,000"),
        ({"text": TEXT + "\ud83d"}, "text: "),
        ({"text": TEXT, "choices": ["lion", "Lions"]}, "same thing"),
        ({"text": TEXT, "choices": ["lion"]}, "choices: "),
        ({"text": TEXT, "choices": ["lion", "\ud83d"]}, "choices: "),
        ({"text": TEXT, "top": 0}, "top: "),
        ({"text": TEXT, "solver": "cnn"}, "solver: "),
        ({"text": TEXT, "language_model": "another"}, "language_model: "),
        ([TEXT], "JSON object"),
    ],
)
def test_a_bad_paragraph_gets_its_cause(client, body, cause):
    reply = client.post("/api/solve", content=json.dumps(body), headers=JSON)
    assert reply.status_code == 400
    assert cause in reply.json()["error"]


@pytest.mark.parametrize("body", [b"", b"{", b"\xff\xfe\xfd", b"[" * 100_000], ids=len)
def test_a_body_that_is_not_json(client, body):
    reply = client.post("/api/solve", content=body, headers=JSON)
    assert reply.status_code == 400
    assert reply.json()["error"]


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("/api/compare?a=lemmon&b=lime", 400, 'Did you mean "lemon"?'),
        ("/api/compare?a=lemon", 400, "b: Field required"),
        ("/api/diagram?scale=size&among=nothing+such", 400, "no category or thing"),
        ("/api/diagram?scale=size&most=100000", 400, "most: "),
        ("/api/export?scale=size&format=../x", 400, "no format"),
        ("/api/export?scale=size&path=x.csv", 400, "path: "),
        ("/api/solve", 405, "not allowed"),
        ("/static/%2e%2e/api.py", 404, "not found"),
        ("/docs", 404, "not found"),
    ],
)
def test_a_bad_address_gets_its_cause(client, address, status, cause):
    reply = client.get(address)
    assert reply.status_code == status
    assert cause in reply.json()["error"]


@settings(max_examples=25)
@given(st.text(max_size=20))
@example("\0")
@example("")
def test_no_text_fails_the_server(client, text):
    replies = [
        client.post("/api/solve", json={"text": f"X is {text}", "choices": [text, "cat"], "explain": True}),
        client.get("/api/compare", params={"a": "cat", "b": "dog", "scale": "size", "aspect": text}),
        client.get("/api/compare", params={"a": text, "b": "dog"}),
        client.get("/api/export", params={"scale": text, "among": "citrus"}),
    ]
    assert {reply.status_code for reply in replies} <= {200, 400}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Origin": HOME, "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "site.example:8022"}, 403),
        ({"Host": "localhost.site.example"}, 403),
        ({"Host": ""}, 403),
        ({"Origin": "http://site.example"}, 403),
        ({"Origin": "http://127.0.0.1:9000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 403),
    ],
)
def test_only_the_page_and_local_programs_are_served(client, headers, status):
    assert client.get("/api/overview", headers=headers).status_code == status
    assert client.post("/api/solve", json={"text": TEXT}, headers=headers).status_code == status


def test_a_form_is_not_taken_for_json(client):
    reply = client.post(
        "/api/solve", content=json.dumps({"text": TEXT}), headers={"Content-Type": "text/plain"}
    )
    assert reply.status_code == 400
    assert "application/json" in reply.json()["error"]


def test_the_size_of_a_request_is_limited(client):
    body = json.dumps({"text": TEXT}).encode()
    assert client.post("/api/solve", content=body.ljust(MAX_BODY), headers=JSON).status_code == 200
    assert client.post("/api/solve", content=body.ljust(MAX_BODY + 1), headers=JSON).status_code == 413
    assert client.post("/api/solve", content=iter([body]), headers=JSON).status_code == 411


def test_the_page_allows_and_names_no_other_host(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    for file in STATIC.iterdir():
        reply = client.get(f"/static/{file.name}")
        assert reply.status_code == 200
        assert set(re.findall(r"https?://([^/]+)", reply.text)) <= {"www.w3.org"}  # namespaces


def test_the_schema_describes_every_route(client):
    paths = client.get("/openapi.json").json()["paths"]
    names = "overview solve compare diagram diagram.svg export".split()
    assert list(paths) == [f"/api/{name}" for name in names]
    for [operation] in map(dict.values, paths.values()):
        assert operation["description"]
        assert set(operation["responses"]) == {"200", "4XX"}


def test_a_folder_with_only_knowledge_compares_but_does_not_solve(knowledge_only):
    client = TestClient(create_app(knowledge_only), HOME)
    overview = client.get("/api/overview").json()
    assert (overview["solver"], overview["examples"], overview["model_written"]) == (None, [], False)
    assert client.get("/api/diagram?scale=size").json()["links"]
    assert "only a knowledge base" in client.post("/api/solve", json={"text": TEXT}).json()["error"]
