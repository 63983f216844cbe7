"""The nouns that name each kind of entity, as in "a French *painter*" or "a *town* in Peru"."""

# An underscore joins the words of a compound, which wins over its last word alone.
# The kind "" marks a compound that would mislead.
_OCCUPATIONS = {
    "politician": "politician statesman stateswoman diplomat senator congressman congresswoman "
    "legislator governor mayor prime_minister chancellor ambassador political_leader dictator "
    "member_of_parliament premier revolutionary political_figure states_representative "
    "s_representative state_representative congressperson councillor foreign_minister "
    "government_minister cabinet_minister",
    "royal": "king queen emperor empress monarch prince princess sultan caliph pharaoh tsar duke "
    "duchess nobleman noblewoman aristocrat peer earl count countess consort ruler emir shah",
    "military person": "soldier admiral marshal army_officer naval_officer navy_officer "
    "military_officer force_officer corps_officer commander military_leader flying_ace general "
    "fighter_pilot fighter_ace colonel brigadier warlord samurai lieutenant cavalry_officer "
    "infantry_officer forces_officer ss_officer navy_sailor army_sergeant airman",
    "businessperson": "businessman businesswoman businessperson entrepreneur executive investor "
    "industrialist banker magnate financier merchant tycoon capitalist billionaire ceo "
    "fund_manager hotelier business_leader property_developer estate_developer",
    "athlete": "athlete footballer cricketer player golfer boxer wrestler swimmer cyclist runner "
    "sprinter skier skater gymnast jockey rower fencer sportsman sportswoman sportsperson coach "
    "football_manager driver racer rider pitcher catcher outfielder infielder baseman shortstop "
    "quarterback linebacker cornerback running_back receiver tackle tight_end defensive_end "
    "defensive_back placekicker punter goalkeeper goaltender defenceman defenseman winger forward "
    "midfielder defender striker hurdler jumper thrower vaulter putter weightlifter judoka diver "
    "martial_artist biathlete triathlete canoeist snowboarder surfer curler archer shooter "
    "grandmaster bobsledder luger kickboxer bodybuilder hurler canoer equestrian decathlete "
    "walker hockey_centre hockey_center football_guard football_safety fullback halfback "
    "racing_cyclist lineman handballer netballer luchador pentathlete heptathlete sport_sailor "
    "competitive_sailor mountaineer paralympian olympian wicketkeeper batsman bowler point_guard "
    "shooting_guard",
    "artist": "actor actress singer musician songwriter composer rapper painter sculptor artist "
    "film_director filmmaker film_producer record_producer television_director theatre_director "
    "comedian comedienne dancer guitarist pianist drummer bassist violinist cellist saxophonist "
    "trumpeter vocalist conductor photographer cartoonist illustrator animator choreographer dj "
    "cinematographer entertainer soprano tenor baritone bandleader organist performer "
    "instrumentalist keyboardist music_producer movie_director stage_director architect "
    "picture_director film_maker magician printmaker engraver ballerina puppeteer trombonist "
    "flautist percussionist harpist crooner disc_jockey",
    "writer": "writer author novelist poet journalist playwright screenwriter essayist dramatist "
    "columnist critic biographer translator editor reporter lyricist sportswriter humorist",
    "scientist": "scientist physicist chemist biologist mathematician astronomer engineer "
    "economist historian philosopher professor scholar academic researcher psychologist botanist "
    "zoologist geologist linguist anthropologist archaeologist sociologist inventor naturalist "
    "statistician logician biochemist geneticist neuroscientist astrophysicist geographer "
    "entomologist paleontologist cryptographer philologist theorist polymath microbiologist "
    "physiologist ecologist meteorologist virologist immunologist pharmacologist ornithologist "
    "cosmologist musicologist classicist egyptologist mineralogist palaeontologist oceanographer",
    "person": "lawyer attorney judge jurist barrister activist bishop archbishop priest prelate "
    "cardinal pope rabbi cleric clergyman theologian missionary monk nun saint pastor preacher "
    "physician surgeon nurse explorer astronaut cosmonaut aviator chef presenter personality host "
    "broadcaster commentator sportscaster model fashion_designer game_designer programmer "
    "philanthropist educator teacher criminal killer murderer gangster mobster spy referee umpire "
    "socialite civil_servant unionist attorney_general secretary_general youtuber justice "
    "designer terrorist detainee poker_player",
}
_THINGS = {
    "company": "company corporation conglomerate manufacturer firm retailer airline bank brewery "
    "automaker carmaker subsidiary business enterprise record_label publisher publishing_house "
    "studio chain supplier insurer multinational startup game_developer advertising_agency "
    "flag_carrier cost_carrier operator distributor producer maker imprint service_provider "
    "services_provider solutions_provider joint_venture fashion_house utility railroad "
    "cooperative winery distillery stock_exchange hedge_fund banking_group publishing_group "
    "media_group company_group telecommunications_provider telecommunications_operator brokerage "
    "consultancy shipbuilder talent_agency travel_agency rating_agency modeling_agency "
    "marketing_agency employment_agency",
    "media outlet": "newspaper magazine journal periodical tabloid news_agency broadcaster daily "
    "radio_station television_station tv_station television_channel tv_channel news_channel "
    "television_network radio_network cable_channel cable_network news_website fm_station "
    "affiliated_station specialty_channel satellite_channel sports_channel sports_network "
    "radio_service broadcast_network media_organization news_organization news_organisation "
    "press_agency",
    "sports team": "team football_club soccer_club sports_club cricket_club rugby_club union_club "
    "league_club hockey_club basketball_club volleyball_club handball_club baseball_club "
    "sport_club athletic_club futsal_club football_franchise football_program basketball_program "
    "professional_club athletic_program athletics_program hockey_program football_side "
    "baseball_franchise basketball_franchise hockey_franchise",
    "band": "band duo trio quartet quintet orchestra choir ensemble supergroup girl_group "
    "boy_group rock_group pop_group music_group musical_group vocal_group hop_group rap_group "
    "beat_group metal_group punk_group folk_group soul_group b_group jazz_group dance_group "
    "idol_group",
    "political party": "party political_alliance electoral_alliance political_coalition",
    "government body": "ministry legislature parliament government_agency federal_agency "
    "government_department executive_department ministerial_department executive_agency "
    "intelligence_agency enforcement_agency central_bank court upper_house lower_house "
    "legislative_body police_force space_agency regulatory_agency state_agency security_agency "
    "intelligence_service local_authority public_body cabinet tribunal executive_branch "
    "independent_agency statutory_body upper_chamber lower_chamber subcommittee "
    "standing_committee city_council county_council select_committee general_assembly "
    "legislative_assembly police_department intelligence_organization agency governmental_body "
    "government_body legislative_branch revenue_service",
    "armed force": "army navy air_force regiment battalion brigade squadron corps military "
    "infantry_division armoured_division armored_division panzer_division military_unit militia "
    "armed_forces military_formation militant_group armed_group paramilitary_group rebel_group "
    "paramilitary_organization paramilitary_organisation militant_organization warfare_branch "
    "service_branch air_force_unit army_unit army_group infantry_formation high_command "
    "armored_formation army_division cavalry_division airborne_division",
    "school": "school university college academy seminary conservatory polytechnic "
    "educational_institution education_institution",
    "organization": "organization organisation association charity foundation think_tank society "
    "trade_union labor_union federation governing_body research_institute denomination diocese "
    "archdiocese fraternity sorority nonprofit consortium advocacy_group school_district "
    "research_center research_centre laboratory military_alliance professional_body ngo gang "
    "street_gang crime_syndicate cartel nations_agency specialized_agency aid_agency trade_bloc "
    "intergovernmental_forum",
    "country": "country sovereign_state republic kingdom empire island_nation nation_state "
    "city_state socialist_state client_state puppet_state",
    "region": "region province county district prefecture territory state oblast canton "
    "constituency electorate electoral_division electoral_ward riding governorate voivodeship "
    "government_area metropolitan_area autonomous_community federal_subject duchy colony raion "
    "administrative_division subregion continent constituent_country arrondissement regency "
    "indian_reservation state_constituency krai",
    "city": "city town village municipality commune comune settlement hamlet suburb borough "
    "neighborhood neighbourhood township capital locality designated_place civil_parish "
    "unincorporated_community unincorporated_area rural_community seaport county_seat metropolis "
    "barangay frazione populated_place urban_area cdp city_parish",
    "natural feature": "river lake mountain island peak volcano glacier sea ocean bay gulf strait "
    "tributary stream creek peninsula archipelago valley desert mountain_range hill waterfall "
    "national_park state_park nature_reserve protected_area forest crater asteroid planet star "
    "galaxy constellation comet natural_satellite moon atoll cave plateau reservoir beach cape "
    "lagoon fjord canyon mountain_pass stratovolcano inlet islet massif nebula reef headland "
    "island_group provincial_park wetland estuary rainforest waterway",
    "structure": "building stadium arena airport station bridge church cathedral castle museum "
    "skyscraper tower palace temple mosque synagogue monastery abbey highway road motorway street "
    "freeway expressway railway_line rail_line transit_line metro_line tunnel dam canal hotel "
    "hospital prison mall shopping_centre shopping_center venue ballpark ground fort fortress "
    "air_base force_base military_base airfield airbase lighthouse monument memorial cemetery "
    "house mansion historic_home amusement_park theme_park roller_coaster racecourse racetrack "
    "race_track racing_circuit golf_course power_plant basilica chapel shrine concert_hall zoo "
    "archaeological_site state_route interchange observatory aerodrome casino square "
    "transit_system concentration_camp velodrome port urban_park public_park army_base naval_base "
    "army_installation military_installation army_post golf_resort ski_resort theatre theater "
    "sports_complex office_complex footbridge speedway artillery_battery concert_venue railway "
    "halt convent nunnery priory citadel depot arts_center arts_centre convention_center "
    "historic_site viaduct aqueduct pagoda boulevard avenue",
    "sports event": "tournament championship league football_competition cup_competition "
    "club_competition sport_event sporting_event horse_race motor_race cycling_race bicycle_race "
    "cycle_race stage_race one_race car_race flat_race football_match football_game bowl_game "
    "championship_game view_event arts_event football_season league_season athletic_conference "
    "cricket_competition union_competition basketball_competition racing_series final "
    "pay_per_view marathon grand_prix hurling_competition hockey_competition golf_event "
    "league_competition sports_event world_cup",
    "event": "war battle election referendum earthquake hurricane cyclone typhoon massacre siege "
    "festival conflict military_operation military_campaign offensive rebellion revolt uprising "
    "revolution riot attack bombing disaster accident scandal coup invasion raid engagement "
    "ceremony pageant protest insurgency eruption incident shooting concert_tour holiday "
    "spaceflight space_mission crisis hurricane_season song_contest trade_show tornado",
    "creative work": "film movie album song single novel book play opera poem painting sitcom "
    "television_series tv_series drama_series comedy_series animated_series manga_series anime "
    "anime_series web_series book_series film_series game_series documentary_series miniseries "
    "television_program television_programme television_show tv_show game_show talk_show "
    "reality_show radio_program radio_programme radio_show comedy_show variety_show episode "
    "video_game computer_game playing_game adventure_game platform_game arcade_game shooter "
    "action_game strategy_game racing_game puzzle_game fighting_game shooter_game board_game "
    "simulation_game musical documentary short_story novella manga comic comic_strip ep mixtape "
    "soundtrack symphony ballet memoir autobiography essay tragedy comedy drama thriller anthem "
    "media_franchise sculpture statue telenovela podcast hymn ballad anthology extended_play "
    "orchestral_composition concerto operetta treatise serial jazz_standard musical_composition "
    "cartoon short animated_short artwork carol cantata sonata oratorio reality_television "
    "reality_series television_special dancing_game rhythm_game horror_game sports_game "
    "stealth_game picture_book",
    "product": "software operating_system programming_language web_browser browser app website "
    "computer_program software_application web_application mobile_application software_package "
    "software_library source_library software_framework web_framework application_framework "
    "text_editor compiler emulator linux_distribution smartphone phone computer microcomputer "
    "microprocessor game_console camera brand rifle pistol gun missile howitzer game_engine "
    "search_engine media_player file_system management_system networking_service email_client "
    "streaming_service development_environment desktop_environment window_manager toolkit "
    "file_manager word_processor scripting_language software_suite software_tool file_format "
    "soft_drink aircraft_engine revolver cartridge software_program supercomputer kernel "
    "computing_platform software_platform mail_service email_service browser_engine layout_engine "
    "audio_player web_server application_server database debugger interpreter video_editor "
    "graphics_editor sharing_platform media_platform messaging_service social_network",
    "vehicle": "ship aircraft destroyer cruiser battleship submarine frigate corvette carrier "
    "airliner helicopter bomber fighter biplane monoplane car automobile truck bus locomotive "
    "motorcycle tank spacecraft satellite rocket vehicle vessel liner boat gunboat steamship "
    "sedan suv minesweeper battlecruiser sloop schooner yacht glider space_probe multiple_unit "
    "floatplane ferry plane seaplane flying_boat warship ironclad express_train passenger_train "
    "orbiter tram space_station",
    "law": "treaty statute act_of_parliament federal_law court_case court_decision legislation "
    "landmark_decision landmark_case international_agreement council_resolution constitution",
    "award": "award prize medal decoration trophy order_of_chivalry order_of_merit",
    "language": "language dialect creole language_family",
    "ethnic group": "ethnic_group tribe people indigenous_group ethnolinguistic_group",
    "species": "species genus subspecies mammal bird fish insect moth butterfly beetle plant tree "
    "shrub reptile snake lizard frog spider dinosaur fungus bacterium breed rodent herb ape "
    "primate deer snail mollusc mollusk gastropod amphibian turtle shark whale orchid",
    "character": "character superhero supervillain protagonist antagonist deity god goddess "
    "mascot superheroine",
    "concept": "theory method technique process concept term theorem algorithm disease disorder "
    "condition syndrome genre study practice principle philosophy ideology religion belief sport "
    "compound element protein enzyme gene hormone medication drug mineral dish instrument "
    "currency unit_of_measurement function equation phenomenon discipline doctrine style science "
    "art ability protocol property measure technology substance material infection card_game "
    "martial_art cheese sauce soup dessert beverage dance_form cipher data_structure paradigm "
    "procedure fallacy hypothesis conjecture approach activity academic_field alloy inflammation "
    "cancer poker_game technical_standard military_rank market_index",
    "": "fictional_town time_series royal_house light_source football_position markup_language "
    "query_language description_language modeling_language frequency_band development_team "
    "search_tree binary_tree third_party manufacturing_plant assembly_plant clip_art web_portal "
    "satellite_constellation historic_district",
}


def _by_noun(nouns: dict[str, str]) -> dict[str, str]:
    return {noun.replace("_", " "): kind for kind, words in nouns.items() for noun in words.split()}


OCCUPATIONS = _by_noun(_OCCUPATIONS)
THINGS = _by_noun(_THINGS)
LONGEST_NOUN = 3  # words
