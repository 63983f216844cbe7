import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from streamlink.values.errors import StreamlinkError

TEXT = "Barack Obama toured Zentrovia Labs in Germany on Monday."
PATTERNS = [
    {"label": "PERSON", "pattern": "Barack Obama", "id": "from-the-ruler"},
    {"label": "ORG", "pattern": "Zentrovia Labs"},
    {"label": "DATE", "pattern": "Monday"},
]


def pipeline(*, ruler=False, **config):
    nlp = spacy.blank("en")
    if ruler:
        nlp.add_pipe("entity_ruler").add_patterns(PATTERNS)
    nlp.add_pipe("streamlink", config={"kb": "starter", **config})
    return nlp


def entities(doc):
    return [(entity.text, entity.label_, entity.kb_id_) for entity in doc.ents]


@pytest.fixture(scope="module")
def alone():
    return pipeline()


@pytest.fixture(scope="module")
def after_ruler():
    return pipeline(ruler=True)


def test_existing_entities_get_ids_and_keep_the_rest(after_ruler):
    doc = after_ruler(TEXT)
    assert entities(doc) == [
        ("Barack Obama", "PERSON", "Q76"),
        ("Zentrovia Labs", "ORG", "NIL"),
        ("Monday", "DATE", ""),
    ]
    assert doc.ents[0].id_ == "from-the-ruler"


def test_a_recogniser_that_found_nothing_is_not_overruled(after_ruler):
    doc = after_ruler("Angela Merkel flew to France.")
    assert doc.ents == ()
    assert doc._.streamlink["mentions"] == []


def test_it_finds_names_when_no_component_did(alone):
    assert entities(alone("🪁 " + TEXT)) == [
        ("Barack Obama", "PER", "Q76"),
        ("Zentrovia Labs", "ORG", "NIL"),
        ("Germany", "LOC", "Q183"),
    ]


def test_names_that_end_inside_a_token_take_the_token(alone):
    words = ["Talks", "between", "France/Germany", "and", "Japan's", "leaders", "ended", "."]
    doc = alone(Doc(alone.vocab, words=words))
    assert [entity.text for entity in doc.ents] == ["France/Germany", "Japan's"]
    assert [entity._.streamlink["entity"]["id"] for entity in doc.ents] == ["Q142", "Q17"]


def test_a_span_gives_its_mention(after_ruler):
    doc = after_ruler(TEXT)
    obama, labs, monday = doc.ents
    assert obama._.streamlink["entity"]["title"] == "Barack Obama"
    assert labs._.streamlink["nil"]["name"] == "Zentrovia Labs"
    assert monday._.streamlink is None
    assert doc[:]._.streamlink is None


@pytest.mark.parametrize("settings", [{"batch_size": 2}, {"batch_size": 2, "n_process": 2}])
def test_pipe_agrees_with_single_calls(alone, settings):
    texts = [TEXT, "", "  \n", "Japan and Brazil signed a deal.", TEXT]
    piped = [(entities(doc), doc._.streamlink["id"]) for doc in alone.pipe(texts, **settings)]
    assert piped == [(entities(doc), doc._.streamlink["id"]) for doc in map(alone, texts)]


@pytest.mark.parametrize(("context", "clusters"), [(False, 2), (True, 1)])
def test_docs_share_nil_clusters_only_with_context(context, clusters):
    texts = [TEXT, "Zentrovia Labs opened a plant in Germany."]
    docs = pipeline(ruler=True, context=context).pipe(texts)
    mentions = [mention for doc in docs for mention in doc._.streamlink["mentions"]]
    assert len({mention["nil"]["cluster"] for mention in mentions if mention["nil"]}) == clusters


def test_a_saved_pipeline_links_alike(after_ruler, tmp_path):
    after_ruler.to_disk(tmp_path)
    assert entities(spacy.load(tmp_path)(TEXT)) == entities(after_ruler(TEXT))


def test_it_can_be_sent_to_a_spawned_process(alone):
    component = pickle.loads(pickle.dumps(alone.get_pipe("streamlink")))
    assert entities(component(alone.make_doc(TEXT))) == entities(alone(TEXT))


def test_saved_docs_keep_their_links(alone):
    saved = DocBin(docs=[alone(TEXT)], store_user_data=True).to_bytes()
    [doc] = DocBin().from_bytes(saved).get_docs(alone.vocab)
    assert doc.ents[0]._.streamlink["entity"]["id"] == doc.ents[0].kb_id_ == "Q76"


def test_a_kb_must_be_named():
    with pytest.raises(StreamlinkError, match=r"No KB is set.*starter.*kb build"):
        spacy.blank("en").add_pipe("streamlink")
