"""The features of a model that names none, as release 0.1.0 wrote them. Never change these."""


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


LOCAL_FEATURES = _names(
    """
    person organisation location miscellaneous one_word words capitals company_suffix rarity
    common_words namesakes mentions numbers_nearby before_noun after_place_preposition
    after_article after_name before_region opens_line ends_phrase sport_article business_article
    politics_article sport_nearby candidates direct_candidates name_anchors name_is_demonym
    name_taught nil unfound taught taught_share exact_name equivalent_name demonym alias
    seat_of_government in_region surname partial_name misspelling is_title is_redirect
    is_base_title is_listed_name is_last_words is_first_words is_acronym is_shortened_title
    was_anchor prior log_prior popularity popularity_share same_initial dated_title years_apart
    name_in_title title_in_name same_last_word same_spelling title_in_article title_nearby
    title_topic has_extra_words text_similarity text_nearby topic_similarity topic_nearby
    type_agreement has_links common_noun bracketed_title comma_title has_text common_title_words
    person_entity organisation_entity location_entity miscellaneous_entity sport_entity
    business_entity politics_entity region_entity city_entity works_entity culture_entity
    """
)
FEATURES = LOCAL_FEATURES + _names(
    """
    local_score log_local_score other_names linked_entities linked_share linked_rare_entities
    linked_neighbour shared_in_links shared_in_link_share page_rank named_elsewhere
    related_topic parallel_title
    """
)
HIT_FEATURES = ("popularity", "aliases", "language_model")
