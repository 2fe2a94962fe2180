return {
  spend = function(purse, cost)
    if #purse == 0 or purse[1] < cost then
      error("not enough gold")
    end
    purse[1] = purse[1] - cost
    return purse[1]
  end,
  check = function(level)
    if level < 0 then
      error("bad level " .. level)
    end
    return level
  end,
}
