"""Model-written sentences, which training fills with a KB's names.

They show what Wikipedia's links never do: results in the style of a wire service, and private
people who share a name with the famous.
"""


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip().replace(" / ", "\n") for line in text.strip().splitlines())


def _items(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in text.split(","))


# {team} and {rival} are teams, {host} is a place, and {player} an athlete.
MATCH_HEADLINES = _lines("""
    {SPORT} - {TEAM} BEAT {RIVAL} {score}.
    {SPORT}-{TEAM} HOLD OFF {RIVAL}
    {sport} - {team} name squad to play {rival}.
    {team} edge {rival} in {contest}
    {team} {number} {rival} {number}
    {team} v {rival}: {contest} preview
""")
MATCH_SENTENCES = _lines("""
    {team} beat {rival} {score} in a {contest} on Saturday.
    {team} drew {score} with {rival} in their {contest} on Wednesday.
    {team} opened their campaign with a {score} victory over {rival}.
    {rival} lost {score} to {team} despite a late {event} from {player}.
    {player} will miss the {contest} against {rival} with a knee injury, the {team} coach said.
    {team} captain {player} got the decisive {event} as {rival} faded after the break.
    The result leaves {team} top of the table, two points ahead of {rival}.
    {rival} had not lost at home for two seasons, but {team} were the better side throughout.
    {team} play {rival} in {host} next month.
    Result of the {contest} between {team} and {rival} on Friday:
    {player} gave {team} the lead with an early {event}.
    {team} (9-3) won their fourth straight, {score} over {rival}.
    The {contest} was played before 30,000 fans in {host}.
""")
# A sport's name in a headline, its contests and its events.
SPORTS = {
    "football": ("soccer, football", "qualifier, friendly, league match, cup tie", "goal, penalty"),
    "cricket": ("cricket", "one-day international, test match, cricket match", "wicket, century"),
    "rugby": ("rugby union, rugby", "rugby union test, rugby match", "try, drop goal"),
    "baseball": ("baseball", "baseball game, major league game", "homer, RBI single"),
    "basketball": ("basketball", "basketball game, playoff game", "three-pointer, rebound"),
    "hockey": ("ice hockey", "hockey game, playoff game", "power-play goal, puck"),
}
# In these a {country} is only where a {player} comes from.
INDIVIDUAL_HEADINGS = _items(
    """Tennis results at the Open, TENNIS - RESULTS OF THE MEN'S SINGLES, Leading golf scores,
    ATHLETICS - GRAND PRIX RESULTS, Cycling standings after the fifth stage, Squash finals"""
)
INDIVIDUAL_RESULTS = _lines("""
    {player} ({country}) beat {player} ({country}) 6-4 3-6 6-2
    {number}. {player} ({country}) {number}.{number}
    {player} of {country} beat {player} of {country} 7-6 6-3.
    {number} {player} ({country}) 68 71 70, {player} ({country}) 70 69 70
""")

# The words of a contest, or an event in sport, with places that are only places.
# {national} is a country's adjective.
NO_MATCH_SENTENCES = _lines("""
    A parade through {host} drew record crowds.
    {country} won approval for a new loan on Friday.
    {country} defeated {country} in a short war that cost thousands of lives.
    {country} lost a third of its harvest, and {country} beat its export target.
    {host} lost power for six hours as the storm played havoc with the grid.
    {country} played a leading part in the talks with {country}.
    The case of {country} against {country} opens in {host} next week.
    {host} beat {host} in the race to host the exhibition.
    A rescue team from {country} reached {host} overnight.
    The marathon in {host} drew runners from {country} and {country}.
    She won the national swimming championship of {country} in {host}.
    The triathlon in {host} was the championship for both {country} and {country}.
    {player}, who was born in {country}, now lives and trains in {host}.
    Results of {national} first division matches at the weekend are not yet confirmed.
    The {national} champion was disqualified from the {national} Open.
    Football fans in {country} face higher prices for television.
    {country} will host the tournament, with games in {host} and {host}.
    Police in {host} arrested {number} supporters after the match.
""")

# {firm} is a company in full, {short} the same again, and {other} another.
BUSINESS_LEADS = _lines("""
    {firm} said it will offer {number} million common shares through {other}.
    {firm} said its first-quarter earnings rose {number} percent on higher sales.
    {firm} said it agreed to buy a unit of {other} for undisclosed terms.
    {firm} declared a quarterly dividend of {number} cents a share.
    Shares of {firm} fell {number} percent after the company cut its forecast.
    {firm} is raising {number} million dollars in five-year notes, lead manager {other} said.
    {firm} named a new chief executive on Monday.
    {firm} said it won a {number} million dollar contract from {other}.
""")
BUSINESS_FOLLOW_UPS = _lines("""
    {short} said the proceeds would be used to reduce debt.
    A spokesman for {short} declined to comment.
    The deal needs the approval of regulators and shareholders.
    Analysts had expected {short} to report a small loss.
    The company is based in {host}.
""")
# A firm goes by its name with one of these too. A {unit} that is set against it is something else.
DIVISIONS = _items(
    """International, Capital, Capital Markets, Technologies, Technology, Securities, Worldwide,
    Global, Communications, Europe, America, Industries, Systems, Enterprises"""
)
UNIT_SENTENCES = _lines("""
    {unit}, a unit of {firm}, is issuing {number} million dollars of notes.
    {firm} said its {unit} subsidiary named a new president.
    {short} agreed to sell {unit} to {other}.
""")
TRADES = _items(
    """Industries, Systems, Resources, Financial, Holdings, Energy, Technologies, Bancorp, Mining,
    Foods, Capital, Properties, Savings, Electronics, Insurance, Petroleum, Medical, Partners"""
)

# {body} is an institution of {home}, by its short name. {owned} is that with its country's name.
HOME_SENTENCES = _lines("""
    {home}'s {body} is expected to take up the matter next week.
    The {body} dominated the news in {home} on Monday.
    Voters in {home} have lost faith in the {body}, a poll found.
    The {body} rejected the plan, deepening {home}'s political crisis.
    {home} will spend more on defence, the {body} said after talks with {country}.
    The {body} won praise in {home} for its handling of the dispute.
    The {national} {body} met on Tuesday behind closed doors.
    {national} officials said the {body} would decide within days.
    {owned} declined to comment on the report.
    A statement from {owned} gave no details of the talks with {country}.
""")
# One that starts with a line break ends an article.
CREDITS = (
    *("By {name}\n", "By {name}, Staff Writer\n", "By {name} | ", "Photo: {name}/AFP\n"),
    *("\n(Reporting by {name})", "\nEditing by {name}", "\n{name} contributed to this report."),
)

# {who} is a person with a description, and {host} a town.
EVERYDAY_SENTENCES = _lines("""
    {who} said the noise had kept the family awake for weeks.
    {who} was taken to hospital after the crash in {host}, police said.
    {who} pleaded guilty to two charges and will be sentenced next month.
    "Nobody warned us," said {who} who has lived on the street for ten years.
    {who} queued for three hours to buy a ticket.
    Firefighters rescued {who} from the second floor on Sunday night.
    {who} was last seen leaving a shop in {host}.
    {who} told reporters that the flood had ruined everything.
    {who} has opened a small bakery near the station.
    {who} won the top prize in the lottery draw.
    {who} said prices had doubled and it was hard to pay the rent.
    The court heard that {who} had been drinking before the incident.
    {who} raised money for the local school by running ten miles.
    {who} said on Tuesday that the plan would not work.
    {who} was among the guests at the ceremony.
""")
DESCRIBED = _lines("""
    {name}, {age}, {a_role},
    {name}, {age}, {a_role} from {host},
    {name}, {a_role},
    {name}, {a_role} in {host},
    {name}, a {age}-year-old {role},
    {A_role}, {name}, {age},
    {A_role}, {name},
    {role} {name}, {age},
    {age}-year-old {role} {name}
""")
FORMERLY = ("{name}, a former {role},", "{name}, a onetime {role} from {host},")
WITH_AGE = _lines("""
    {name}, {age},
    {name}, aged {age},
    {name}, {age}, of {host},
    {age}-year-old {name}
""")
PRIVATE_PEOPLE = _items(
    """plumber, nurse, retired teacher, student, bus driver, shopkeeper, farmer, waiter, neighbour,
    local resident, witness, electrician, hairdresser, cleaner, builder, mechanic, pensioner, chef,
    mother of two, father of three, taxi driver, carpenter, dentist, cashier, warehouse worker,
    schoolboy, passer-by, commuter, accountant, postman, lorry driver, care worker, florist, roofer,
    barista, fisherman, librarian, gardener, tourist, volunteer, baker, butcher, security guard,
    software engineer, estate agent, paramedic, welder, tenant, shopper, cafe owner, vet, trainee"""
)
PUBLIC_PEOPLE = _items(
    """former minister, senior official, lawmaker, close ally, veteran politician, Democrat, critic,
    Republican, billionaire, former champion, prominent activist, longtime leader, rising star,
    former adviser, conservative, retired general, candidate, senator, diplomat, veteran"""
)
TITLES = {"male": ("Mr. ", "Mr "), "female": ("Ms. ", "Mrs. ", "Ms ", "Mrs ")}
GENERATIONS = (" Jr.", " Jr", " III", " IV")
