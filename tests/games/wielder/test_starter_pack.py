"""The packs that come with Wielder hold enough to play with, and keep to their own numbers."""

from collections import Counter

import pytest

from tablewright.content.packs import checked, shipped_library, shipped_packs
from tablewright.games.registry import games
from tablewright.games.wielder.archetypes import Class, Difficulty, Role, Size, Species, tier_of
from tablewright.games.wielder.builds import faults_of
from tablewright.games.wielder.conditions import Condition
from tablewright.games.wielder.damage_types import DEFENDED_BY, TYPES_BY_ATTRIBUTE
from tablewright.games.wielder.effects import Action, at_tier
from tablewright.games.wielder.items import Item
from tablewright.games.wielder.powers import Ability, Line, Skill, Spell
from tablewright.games.wielder.sheet_files import ReadyMade
from tablewright.games.wielder.tab import stats_of
from tablewright.games.wielder.traits import ATTRIBUTES, Trait

games()
LIBRARY = shipped_library("wielder")
ITEMS, CLASSES = LIBRARY.all(Item), LIBRARY.all(Class)
SPELLS = list(LIBRARY.all(Spell).values())
ACTIONS = [entry for entry in LIBRARY if isinstance(entry, Action)]
LINES = {"warding", "memia", "torthis", "emotis", "spagis"}
ASPECTS = {
    *("soil", "rock", "grass", "brush", "trees", "sand", "water"),
    *("mud", "food", "light", "shelter", "wind", "metal", "crowds"),
}


def of_kind(kind: str) -> list[Item]:
    return [item for item in ITEMS.values() if item.kind == kind]


def mean(roll: str) -> float:
    dice, _, bonus = roll.partition("+")
    count, sides = map(int, dice.split("d"))
    return count * (sides + 1) / 2 + int(bonus or 0)


def test_the_published_pack_stands_on_its_own_entries() -> None:
    pack = shipped_packs("wielder")[0]
    assert (pack.id, pack.origin) == ("wielder-published", "published")
    assert "wieldergame.com" in pack.credit
    counts = Counter(section for section, raw in pack.entries() if "origin" not in raw)
    assert counts == {"trait": 12, "line": 5, "role": 17, "condition": 4, "item": 2}
    ours = [section for section, raw in pack.entries() if raw.get("origin") == "starter"]
    assert ours == ["trait"] * 8
    _, alone = checked(pack, [], "wielder")
    assert set(alone.all(Condition)) == {"lag", "numb", "jinxed", "deprived"}
    assert {trait for role in alone.all(Role).values() for trait in role.traits} <= set(
        alone.all(Trait)
    )


def test_the_starter_pack_says_that_it_is_unofficial() -> None:
    pack = shipped_packs("wielder")[1]
    assert (pack.id, pack.origin) == ("wielder-starter", "starter")
    assert "unofficial" in pack.credit
    assert all(raw.get("description") for _, raw in pack.entries())


@pytest.mark.parametrize("kind", [Trait, Condition])
def test_each_attribute_has_four(kind: type[Trait | Condition]) -> None:
    counts = Counter(entry.attribute for entry in LIBRARY.all(kind).values())
    assert counts == dict.fromkeys(ATTRIBUTES, 4)


def test_tiers_and_difficulties() -> None:
    tiers = [tier_of(LIBRARY, number) for number in (1, 2, 3)]
    numbers = [(tier.tab, tier.trait_cap, tier.cats_cap, tier.guard) for tier in tiers]
    assert numbers == [(0, 2, 5, 2), (20, 3, 8, 3), (30, 4, 11, 4)]
    assert [each.nod for each in LIBRARY.all(Difficulty).values()] == [6, 8, 10, 12, 14]


def test_there_is_enough_to_choose_from() -> None:
    assert set(CLASSES) == {
        *("thrasher", "breaker", "collector", "fielder", "hortic"),
        *("vessel", "ego", "lance", "delver", "xeno"),
    }
    assert len({each.artifact for each in CLASSES.values()}) == 10
    assert {id for each in CLASSES.values() for id in each.abilities} == set(LIBRARY.all(Ability))
    assert {each.line for each in CLASSES.values() if each.caster} == LINES
    assert len(LIBRARY.all(Species)) >= 6
    assert len(LIBRARY.all(Skill)) >= 6
    assert sorted(size.speed for size in LIBRARY.all(Size).values()) == [4, 5, 6]
    for kind in ("defensive", "accessory", "artifact", "consumable", "deployable", "goods"):
        assert sum(item.price is not None for item in of_kind(kind)) >= 4, kind
    assert [item.price for item in of_kind("material")] == [1]


@pytest.mark.parametrize("id", CLASSES)
def test_a_class_is_whole_and_can_afford_its_gear(id: str) -> None:
    archetype = CLASSES[id]
    artifact, gear = ITEMS[archetype.artifact], [ITEMS[each] for each in archetype.gear]
    assert len(archetype.abilities) == 3
    assert len(artifact.upgrades) in (2, 3)
    for bonus in (archetype.bonus, artifact.bonus, *(each.bonus for each in artifact.upgrades)):
        assert set(bonus) <= set(archetype.traits)
    assert sum(item.price or 0 for item in gear) <= tier_of(LIBRARY, 1).credits
    assert {item.tier for item in gear} == {1}
    assert gear[0].damage
    assert gear[0].line == archetype.line


def test_only_class_artifacts_lack_a_price() -> None:
    unpriced = {id for id, item in ITEMS.items() if item.price is None}
    assert unpriced == {each.artifact for each in CLASSES.values()}


def test_weapons_and_catalysts_are_varied() -> None:
    weapons, catalysts = of_kind("weapon"), of_kind("catalyst")
    assert len(weapons) >= 20
    assert {DEFENDED_BY[each.type] for each in weapons if each.type} == set(TYPES_BY_ATTRIBUTE)
    assert len({(each.range > 2, each.hits > 1) for each in weapons}) == 4
    assert {each.line for each in catalysts} == set(LIBRARY.all(Line)) == LINES
    assert len({each.type for each in catalysts}) == 5


def test_attacks_and_armor_keep_to_their_tier() -> None:
    for item in (*of_kind("weapon"), *of_kind("catalyst")):
        for tier in range(item.tier, 4):
            dealt = mean(at_tier(item.damage, tier)) * item.hits * 2 / item.cost
            assert 0.6 <= dealt / (3.5 * (tier + 1)) <= 1.3, (item.name, tier)
    for item in ITEMS.values():
        assert item.defense <= (item.tier if item.kind == "defensive" else 0), item.name


def test_every_condition_ends() -> None:
    conditions = LIBRARY.all(Condition)
    assert all(each.turns or each.minutes for each in conditions.values())
    assert any("rest" in each.stops for each in conditions.values())
    assert conditions["numb"].deals == conditions["jinxed"].deals == 0
    assert conditions["lag"].half_speed
    assert (conditions["deprived"].cats, conditions["deprived"].minutes) == ({"sensory": -2}, 2)


def test_spells_cover_the_lines_levels_and_effects() -> None:
    assert len(SPELLS) >= 30
    assert {(each.line, each.level) for each in SPELLS} == {
        (line, level) for line in LINES for level in (1, 2, 3)
    }
    assert all(each.tap and each.uses for each in SPELLS)
    for field in ("damage", "heal", "boost", "inflicts", "cures", "area", "needs", "stronger_in"):
        assert any(getattr(each, field) for each in SPELLS), field
    assert {each.leaves for each in SPELLS} >= {"shock", "choke", "rooted", "mutation", "decay"}


def test_every_priming_pair_can_be_bought_at_tier_one() -> None:
    types = {each.type for each in of_kind("weapon") if each.tier == 1}
    assert types >= {"fire", "geo", "blast", "hydro", "shock", "frost", "wind", "distortion"}


def test_only_known_aspects_are_used() -> None:
    assert {name for each in ACTIONS for name in (*each.needs, *each.stronger_in)} <= ASPECTS
    assert {name for each in LIBRARY.all(Species).values() for name in each.diet} <= ASPECTS


def test_the_ready_made_characters_make_a_party() -> None:
    party = list(LIBRARY.all(ReadyMade).values())
    assert len({each.archetype for each in party}) == len(party) == 4
    assert any(each.healing for each in party)
    for each in party:
        assert faults_of(each, LIBRARY) == []
        assert each.points == 0
        assert each.roles
        assert all(dict(each.story()).values())
        owned = Counter(each.gear.worn().values()) + Counter(each.carried)
        spent = sum((ITEMS[id].price or 0) * count for id, count in owned.items())
        assert spent + each.credits == tier_of(LIBRARY, 1).credits
        assert 21 <= stats_of(each.build(), LIBRARY).life.total <= 31
