-- Joins the parts (the views named raw_*) into the sorted tables that the writer reads.
-- Each statement is one step, and the comment above it names the step.

-- Listing pages
CREATE TABLE repeats AS
    -- Overlapping shards repeat a title. Its last page is kept.
SELECT title, max(page) AS last FROM raw_pages GROUP BY title HAVING count(*) > 1;

-- Listing pages
CREATE VIEW standing AS
FROM raw_pages ANTI JOIN repeats ON raw_pages.title = repeats.title AND page < last;

-- Listing pages
CREATE TABLE pages AS
SELECT page, id, kind, title, (row_number() OVER (ORDER BY page))::UINTEGER AS idx
FROM standing WHERE kind IN ('article', 'news');

-- Listing pages
CREATE TABLE others AS
SELECT page, kind, title, target FROM standing WHERE kind IN ('redirect', 'list');

-- Resolving redirects
CREATE TABLE titles AS
WITH RECURSIVE resolved (title, page, idx, list, hops) AS (
    SELECT title, page, idx, NULL::BIGINT, 0 FROM pages WHERE kind = 'article'
    UNION ALL
    SELECT title, page, NULL, page, 0 FROM others WHERE kind = 'list'
    UNION ALL
    -- Following redirects backwards from their targets never enters a loop.
    SELECT others.title, others.page, idx, list, hops + 1
    FROM resolved JOIN others ON others.target = resolved.title
    WHERE hops < 8
)
SELECT title, page, idx, list FROM resolved ORDER BY title;

-- Resolving links
CREATE TABLE links AS
SELECT pages.idx AS source, titles.idx, place, key, is_lowercase, kind = 'news' AS is_news
FROM raw_links
JOIN titles ON titles.title = raw_links.target
JOIN pages ON pages.page = raw_links.page
WHERE titles.idx IS NOT NULL;

-- Building the link graph
CREATE TABLE edges AS
SELECT source, idx, min(place) AS place FROM links WHERE source != idx GROUP BY ALL;

-- Building the link graph
CREATE TABLE in_links AS SELECT idx, source AS other FROM edges ORDER BY idx;

-- Building the link graph
CREATE TABLE out_links AS SELECT source AS idx, idx AS other, place FROM edges ORDER BY source;

-- Counting links
CREATE TABLE counts AS
SELECT idx, anchors, lowercase_anchors, news_anchors, coalesce(in_links, 0)::UINTEGER AS in_links
FROM (
    SELECT idx, count(*)::UINTEGER AS anchors, count_if(is_lowercase)::UINTEGER AS lowercase_anchors,
        count_if(is_news)::UINTEGER AS news_anchors
    FROM links GROUP BY idx
)
LEFT JOIN (SELECT idx, count(*) AS in_links FROM in_links GROUP BY idx) USING (idx);

-- Describing entities
CREATE TABLE entities AS
SELECT idx, page, coalesce(qid, '') AS qid, coalesce(description, '') AS description,
    coalesce(anchors, 0) AS anchors, coalesce(lowercase_anchors, 0) AS lowercase_anchors,
    coalesce(news_anchors, 0) AS news_anchors
FROM pages
LEFT JOIN (
    SELECT id, max(value) FILTER (is_qid) AS qid, max(value) FILTER (NOT is_qid) AS description
    FROM raw_props GROUP BY id
) USING (id)
LEFT JOIN counts USING (idx)
WHERE kind = 'article'
ORDER BY idx;

-- Describing entities
CREATE TABLE ids AS
SELECT qid AS id, min(idx) AS idx FROM entities WHERE qid != '' GROUP BY qid ORDER BY qid;

-- Collecting names
CREATE TABLE name_rows AS
SELECT key, idx, 0::UINTEGER AS anchors, 0::UINTEGER AS news_anchors, sources
FROM raw_names JOIN titles USING (page) WHERE idx IS NOT NULL;

-- Collecting names
INSERT INTO name_rows
SELECT key, idx, count(*), count_if(is_news), $ANCHOR
FROM links WHERE key IS NOT NULL GROUP BY key, idx;

-- Collecting names
INSERT INTO name_rows
SELECT key, meaning.idx, 0, 0, $DISAMBIGUATION
FROM raw_names
JOIN (SELECT page, list FROM titles WHERE list IS NOT NULL) AS lists USING (page)
JOIN raw_meanings ON raw_meanings.page = lists.list
JOIN titles AS meaning ON meaning.title = raw_meanings.target
WHERE sources & $SPELLED > 0 AND meaning.idx IS NOT NULL;

-- Sorting names
CREATE TABLE names AS
SELECT key, idx, name_rows.anchors, name_rows.news_anchors, coalesce(in_links, 0) AS in_links, sources
FROM name_rows LEFT JOIN counts USING (idx)
ORDER BY key;

-- Sorting spellings
CREATE TABLE spellings_0 AS SELECT DISTINCT key FROM names WHERE sources & $SPELLED > 0 ORDER BY key;

-- Sorting spellings
CREATE TABLE spellings_1 AS SELECT key FROM spellings_0 ORDER BY reverse(key);

-- Sorting spellings
CREATE TABLE spellings_2 AS
SELECT key FROM spellings_0 ORDER BY translate(key, $CONSONANTS_FROM, $CONSONANTS_TO) || ' ' || key;

-- Sampling examples
CREATE TABLE passages AS
SELECT idx, date, targets, passage FROM (
    (FROM raw_passages WHERE kind = 'news' ORDER BY date DESC, page LIMIT 40000)
    UNION ALL
    (FROM raw_passages WHERE kind = 'paragraph' ORDER BY md5(passage), page LIMIT 20000)
    UNION ALL
    (FROM raw_passages WHERE kind = 'table' ORDER BY md5(passage), page LIMIT 12000)
) JOIN pages USING (page)
ORDER BY date NULLS FIRST, idx, passage;

-- Sampling examples
CREATE TABLE passage_targets AS
SELECT title, idx FROM titles WHERE title IN (SELECT unnest(string_split(targets, '|')) FROM passages);
