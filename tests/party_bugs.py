"""Slips of sharing and order to plant, one at a time, in examples/systems/party.lua."""

from typing import NamedTuple


class Bug(NamedTuple):
    name: str
    old: str  # occurs exactly once in the port
    new: str
    witness: str  # Lua that gets the port as `...`, and returns a string that the bug changes


BUGS = [
    Bug(
        "a constructor keeps the list it should copy",
        "items = copy(items or {})",
        "items = items or {}",
        """
        local M = ...
        local items = {}
        local bag = M.Bag.new(items)
        bag:add({ name = "rope", count = 1 })
        return tostring(#items)
        """,
    ),
    Bug(
        "a constructor copies the list it should keep",
        "journal = journal or {},",
        "journal = copy(journal or {}),",
        """
        local M = ...
        local journal = {}
        M.Party.new(nil, journal):announce("dawn")
        return tostring(#journal)
        """,
    ),
    Bug(
        "a getter hands out the private list",
        "return copy(self._members)",
        "return self._members",
        """
        local M = ...
        local party = M.Party.new()
        local before = party:members()
        party:recruit(M.Member.new("Ann"))
        return tostring(#before)
        """,
    ),
    Bug(
        "a getter copies deeper than it should",
        "return copy(self._items)",
        "return self:clone()._items",
        """
        local M = ...
        local bag = M.Bag.new({ { name = "rope", count = 3 } })
        local items = bag:items()
        bag:take("rope")
        return tostring(items[1].count)
        """,
    ),
    Bug(
        "a bag stores a copy of the item it is given",
        "table.insert(self._items, item)\n    return item",
        "table.insert(self._items, { name = item.name, count = item.count })\n    return item",
        """
        local M = ...
        local bag, rope = M.Bag.new(), { name = "rope", count = 3 }
        bag:add(rope)
        bag:take("rope")
        return tostring(rope.count)
        """,
    ),
    Bug(
        "a cloned member's bag is a shallow copy",
        "double.bag = self.bag:clone()",
        "double.bag = Bag.new(self.bag:items())",
        """
        local M = ...
        local ann = M.Member.new("Ann")
        ann.bag:add({ name = "rope", count = 3 })
        ann:clone().bag:take("rope")
        return tostring(ann.bag:find("rope").count)
        """,
    ),
    Bug(
        "listeners live on the class",
        "    _listeners = {},\n  }, Party)\nend",
        "  }, Party)\nend\nParty._listeners = {}",
        """
        local M = ...
        local ours, theirs, heard = M.Party.new(), M.Party.new(), ""
        ours:subscribe(function(event) heard = heard .. event end)
        theirs:announce("dawn")
        return heard
        """,
    ),
    Bug(
        "one default stash serves every party",
        "function Party.new(stash, journal)\n",
        "local EMPTY = Bag.new()\nfunction Party.new(stash, journal)\n  stash = stash or EMPTY\n",
        """
        local M = ...
        M.Party.new().stash:add({ name = "rope", count = 1 })
        return tostring(#M.Party.new().stash:items())
        """,
    ),
    Bug(
        "a result buffer is reused",
        "function Party:bury()\n  local fallen = {}",
        "local fallen = {}\n"
        "function Party:bury()\n"
        "  for index = #fallen, 1, -1 do\n"
        "    fallen[index] = nil\n"
        "  end",
        """
        local M = ...
        local party = M.Party.new()
        party:recruit(M.Member.new("Ann")):setHealth(0)
        local fallen = party:bury()
        party:bury()
        return tostring(#fallen)
        """,
    ),
    Bug(
        "a dismissed member still points at the party",
        "  member.party = nil\n",
        "",
        """
        local M = ...
        local party = M.Party.new()
        local ann = party:dismiss(party:recruit(M.Member.new("Ann")))
        ann:setHealth(0)
        return table.concat(party.journal, ",")
        """,
    ),
    Bug(
        "a clone's members point at the original party",
        "double._members[index].party = double",
        "double._members[index].party = member.party",
        """
        local M = ...
        local party = M.Party.new()
        party:recruit(M.Member.new("Ann"))
        party:clone():members()[1]:setHealth(0)
        return table.concat(party.journal, ",")
        """,
    ),
    Bug(
        "a cached order outlives training",
        "  return order\nend",
        "  local same = self._order and #self._order == #order\n"
        "  for _, member in ipairs(self._order or {}) do\n"
        "    same = same and member.party == self\n"
        "  end\n"
        "  self._order = same and self._order or order\n"
        "  return copy(self._order)\n"
        "end",
        """
        local M = ...
        local party = M.Party.new()
        party:recruit(M.Member.new("Ann"))
        local bo = party:recruit(M.Member.new("Bo"))
        party:marchingOrder()
        bo:train(M.Stats.new(1, 0))
        return party:marchingOrder()[1].name
        """,
    ),
    Bug(
        "a bag poured into itself is emptied",
        "  if other == self then\n"
        "    return\n"
        "  end\n"
        "  local poured = self._items\n"
        "  self._items = {}\n"
        "  for _, item in ipairs(poured) do\n"
        "    if other:fits(item) then\n"
        "      other:add(item)\n"
        "    else\n"
        "      table.insert(self._items, item)\n"
        "    end\n"
        "  end",
        "  local left = {}\n"
        "  for _, item in ipairs(self:items()) do\n"
        "    if other:fits(item) then\n"
        "      other:add(item)\n"
        "    else\n"
        "      table.insert(left, item)\n"
        "    end\n"
        "  end\n"
        "  self._items = left",
        """
        local M = ...
        local party = M.Party.new(M.Bag.new({ { name = "rope", count = 3 } }))
        party:merge(party:split({}))
        return tostring(#party.stash:items())
        """,
    ),
    Bug(
        "a member recruited twice goes to the back",
        "  if member.party == self then\n    return member\n  end\n",
        "",
        """
        local M = ...
        local party = M.Party.new()
        local ann = party:recruit(M.Member.new("Ann"))
        party:recruit(M.Member.new("Bo"))
        party:recruit(ann)
        return party:members()[1].name
        """,
    ),
    Bug(
        "a recruit leaves before the check for room",
        "  if #self._members >= MAX_MEMBERS then\n"
        '    error("the party is full")\n'
        "  end\n"
        "  if member.party then\n"
        "    member.party:dismiss(member)\n"
        "  end",
        "  if member.party then\n"
        "    member.party:dismiss(member)\n"
        "  end\n"
        "  if #self._members >= MAX_MEMBERS then\n"
        '    error("the party is full")\n'
        "  end",
        """
        local M = ...
        local full, home = M.Party.new(), M.Party.new()
        for _ = 1, M.MAX_MEMBERS do full:recruit(M.Member.new("guard")) end
        pcall(full.recruit, full, home:recruit(M.Member.new("Ann")))
        return tostring(#home:members())
        """,
    ),
    Bug(
        "a merge that fails changes nothing",
        "function Party:merge(other)\n",
        "function Party:merge(other)\n"
        "  if other ~= self and #self._members + #other._members > MAX_MEMBERS then\n"
        '    error("the party is full")\n'
        "  end\n",
        """
        local M = ...
        local ours, theirs = M.Party.new(), M.Party.new()
        for _ = 2, M.MAX_MEMBERS do ours:recruit(M.Member.new("guard")) end
        theirs:recruit(M.Member.new("Ann"))
        theirs:recruit(M.Member.new("Bo"))
        pcall(ours.merge, ours, theirs)
        return tostring(#theirs:members())
        """,
    ),
    Bug(
        "members are removed from the list being walked",
        "ipairs(other:members())",
        "ipairs(other._members)",
        """
        local M = ...
        local ours, theirs = M.Party.new(), M.Party.new()
        theirs:recruit(M.Member.new("Ann"))
        theirs:recruit(M.Member.new("Bo"))
        return tostring(#ours:merge(theirs):members())
        """,
    ),
    Bug(
        "the newest listener is called first",
        "table.insert(self._listeners, listener)",
        "table.insert(self._listeners, 1, listener)",
        """
        local M = ...
        local party, heard = M.Party.new(), ""
        party:subscribe(function() heard = heard .. "a" end)
        party:subscribe(function() heard = heard .. "b" end)
        party:announce("dawn")
        return heard
        """,
    ),
    Bug(
        "a fall is announced before the blow",
        'tell(self, "strikes", damage)\n  other:setHealth(other._health - damage)',
        'other:setHealth(other._health - damage)\n  tell(self, "strikes", damage)',
        """
        local M = ...
        local party = M.Party.new()
        local ann = party:recruit(M.Member.new("Ann", nil, M.Stats.new(99, 0)))
        ann:attack(party:recruit(M.Member.new("Bo")))
        return table.concat(party.journal, ",")
        """,
    ),
    Bug(
        "listeners hear of a gift that then fails",
        "local stack = other.bag:add(self.bag:take(name, count))\n"
        '  tell(self, "gives " .. name, count)',
        'tell(self, "gives " .. name, count)\n'
        "  local stack = other.bag:add(self.bag:take(name, count))",
        """
        local M = ...
        local party, heard = M.Party.new(), ""
        local ann = party:recruit(M.Member.new("Ann"))
        party:subscribe(function(event) heard = heard .. event end)
        pcall(ann.give, ann, M.Member.new("Bo"), "rope")
        return heard
        """,
    ),
    Bug(
        "an unstable sort reorders equals",
        "  return order\n",
        "  order = copy(self._members)\n"
        "  table.sort(order, function(a, b)\n"
        "    return b.stats < a.stats\n"
        "  end)\n"
        "  return order\n",
        """
        local M = ...
        local party, names = M.Party.new(), ""
        for _, name in ipairs({ "a", "b", "c", "d" }) do party:recruit(M.Member.new(name)) end
        for _, member in ipairs(party:marchingOrder()) do names = names .. member.name end
        return names
        """,
    ),
    Bug(
        "a sum has no metatable",
        "return Stats.new(a.attack + b.attack, a.defence + b.defence)",
        "return {\n"
        "    attack = clamp(a.attack + b.attack, MAX_STAT),\n"
        "    defence = clamp(a.defence + b.defence, MAX_STAT),\n"
        "  }",
        """
        local M = ...
        local sum = M.Stats.new(1, 2) + M.Stats.new(3, 4)
        return tostring((pcall(function() return sum + sum end)))
        """,
    ),
    Bug(
        "training changes shared stats in place",
        "self.stats = self.stats + bonus",
        "local sum = self.stats + bonus\n"
        "  self.stats.attack, self.stats.defence = sum.attack, sum.defence",
        """
        local M = ...
        local stats = M.Stats.new(5, 5)
        local ann, bo = M.Member.new("Ann", nil, stats), M.Member.new("Bo", nil, stats)
        ann:train(M.Stats.new(1, 0))
        return tostring(bo.stats.attack)
        """,
    ),
    Bug(
        "trimming replaces a shared list",
        "    -- Shifted in place, since others may hold this table.\n"
        "    for index = 1, #journal do\n"
        "      journal[index] = journal[index + extra]\n"
        "    end",
        "    self.journal = {}\n"
        "    for index = 1, JOURNAL_LINES do\n"
        "      self.journal[index] = journal[index + extra]\n"
        "    end",
        """
        local M = ...
        local party = M.Party.new()
        local splinter = party:split({})
        for day = 1, M.JOURNAL_LINES + 2 do party:announce("day " .. day) end
        return table.concat(splinter.journal, ",")
        """,
    ),
    Bug(
        "removal swaps the last into the gap",
        "table.remove(list, index)",
        "list[index] = list[#list]\n      list[#list] = nil",
        """
        local M = ...
        local party = M.Party.new()
        local ann = party:recruit(M.Member.new("Ann"))
        party:recruit(M.Member.new("Bo"))
        party:recruit(M.Member.new("Cy"))
        party:dismiss(ann)
        return party:members()[1].name
        """,
    ),
    Bug(
        "a snapshot follows the live stacks",
        "stash = self.stash:clone():items()",
        "stash = self.stash:items()",
        """
        local M = ...
        local party = M.Party.new(M.Bag.new({ { name = "rope", count = 3 } }))
        local snapshot = party:snapshot()
        party.stash:take("rope")
        return tostring(snapshot.stash[1].count)
        """,
    ),
    Bug(
        "a splinter inherits the listeners",
        "local splinter = Party.new(self.stash, self.journal)",
        "local splinter = Party.new(self.stash, self.journal)\n"
        "  splinter._listeners = copy(self._listeners)",
        """
        local M = ...
        local party, heard = M.Party.new(), ""
        party:subscribe(function(event) heard = heard .. event end)
        party:split({}):announce("dawn")
        return heard
        """,
    ),
    Bug(
        "a total of one is the member's own stats",
        "  local total = Stats.new()\n"
        "  for _, member in ipairs(members) do\n"
        "    total = total + member.stats\n"
        "  end\n"
        "  return total",
        "  local total\n"
        "  for _, member in ipairs(members) do\n"
        "    total = total and total + member.stats or member.stats\n"
        "  end\n"
        "  return total or Stats.new()",
        """
        local M = ...
        local ann = M.Member.new("Ann")
        M.totalStats({ ann }).attack = 0
        return tostring(ann.stats.attack)
        """,
    ),
    Bug(
        "a namesake is dismissed in a member's place",
        "  if not remove(self._members, member) then",
        "  local found\n"
        "  for _, other in ipairs(self._members) do\n"
        "    found = found or other.name == member.name and other\n"
        "  end\n"
        "  if not remove(self._members, found) then",
        """
        local M = ...
        local party = M.Party.new()
        party:recruit(M.Member.new("Ann", M.Role.HEALER))
        party:dismiss(party:recruit(M.Member.new("Ann", M.Role.SCOUT)))
        return party:members()[1].role
        """,
    ),
    Bug(
        "the setter tells listeners before it stores",
        "self._health = clamp(value, MAX_HEALTH)\n"
        "  if before > 0 and self._health == 0 then\n"
        '    tell(self, "falls", before)\n'
        "  end",
        "if before > 0 and value <= 0 then\n"
        '    tell(self, "falls", before)\n'
        "  end\n"
        "  self._health = clamp(value, MAX_HEALTH)",
        """
        local M = ...
        local party, seen = M.Party.new(), nil
        local ann = party:recruit(M.Member.new("Ann"))
        party:subscribe(function() seen = ann:health() end)
        ann:setHealth(0)
        return tostring(seen)
        """,
    ),
]
