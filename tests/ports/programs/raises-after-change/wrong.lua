return {
  spend = function(purse, cost)
    if #purse == 0 then
      error("not enough gold")
    end
    purse[1] = purse[1] - cost
    if purse[1] < 0 then
      error("not enough gold")
    end
    return purse[1]
  end,
  check = function(level)
    if level < 0 then
      error("bad level " .. level)
    end
    return level
  end,
}
