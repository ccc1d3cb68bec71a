"""How a party with no name can stand to another account's, going by their words and numbers."""

from enum import IntEnum

from patternsmith.extraction.incidents.accounts import Account
from patternsmith.extraction.incidents.descriptions import are_as_many
from patternsmith.extraction.incidents.names import likeness
from patternsmith.extraction.parties import SMALL_GROUP


class Bond(IntEnum):
    """Of two, the greater is the closer."""

    PART = 1
    """ "A 32-year-old woman" among "eleven people"."""
    TALLY = 2
    """ "Four people so far", of whom the other account names some."""
    SAME = 3


def bond_between(account: Account, host: Account) -> Bond | None:
    """The loosest, over the identifying roles that both fill. `account` names nobody in those."""
    for role in account.names.keys() & host.names.keys():
        if not any(likeness(a, b) for a in account.names[role] for b in host.names[role]):
            return None
    # A story that opens with "a second man" has somebody new to tell of.
    if account.telling.is_further and account.telling.opens_story:
        return None
    bonds = [_bond_in(role, account, host) for role in account.sizes.keys() & host.sizes.keys()]
    return min(filter(None, bonds)) if bonds and all(bonds) else None


def _bond_in(role: str, account: Account, host: Account) -> Bond | None:
    ours, theirs, is_named = account.sizes[role], host.sizes[role], role in host.names
    is_small = theirs is not None and theirs <= SMALL_GROUP
    if is_named and ours != 1 and account.telling.includes(host.names[role]):
        return Bond.SAME if (ours or 0) > SMALL_GROUP else Bond.TALLY
    if (ours is None and theirs == 1) or (is_small and ours and theirs and ours > theirs):
        is_few = ours <= SMALL_GROUP if ours else account.telling.refers_back
        return Bond.TALLY if is_few and is_named else None
    if not _traits_fit(role, account, host):
        return None
    # A document that tells of both has kept them apart, unless it only refers back.
    is_apart = account.shares_document(host) and not _only_refers_back(role, account, host)
    if ours == 1 == theirs:
        return None if is_apart or account.differs_in_age(host) else Bond.SAME
    if ours != 1 and are_as_many(ours, theirs):
        return None if is_apart and ours and theirs and not is_named else Bond.SAME
    # A few beside a crowd are as likely to be what brought the crowd out.
    return Bond.PART if is_small and _may_be_total(host, account, is_apart) else None


def _only_refers_back(role: str, account: Account, host: Account) -> bool:
    if role in host.names:
        return account.telling.determiner != "indefinite" and not account.telling.is_further
    return account.telling.refers_back and all(own.is_plain for own in account.descriptions[role])


def _may_be_total(group: Account, part: Account, is_apart: bool) -> bool:
    """A story gives its total first. A group that is only mentioned once sums up nobody's news."""
    is_known = group.telling.opens_story or len(group.documents) > 1 or group.named_count
    comes_later = any(at < group.documents.get(doc, 0) for doc, at in part.documents.items())
    if group.telling.is_further or (is_apart and comes_later):
        return False
    return bool(is_known) or not (is_apart or part.telling.opens_story)


def _traits_fit(role: str, account: Account, host: Account) -> bool:
    ours, size = account.descriptions[role], host.sizes[role]
    names, theirs = host.names.get(role, []), host.descriptions.get(role, [])
    if size == len(names):
        if not all(any(map(own.may_be_called, names)) for own in ours):
            return False
    elif size != len(theirs):
        # The host tells of a group as a whole, and not of its members one by one.
        return not theirs or not all(own.differs_in_kind(theirs[0]) for own in ours)
    return not theirs or all(any(map(own.may_be, theirs)) for own in ours)
