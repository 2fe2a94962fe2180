local Hero = {}
Hero.__index = Hero
function Hero.new()
  return setmetatable({ stpes = 0 }, Hero)
end
function Hero:walk()
  self.stpes = self.stpes + 2
end
function Hero:name()
  return "hero"
end
return {
  MAX_HP = 10,
  Hero = Hero,
  greet = function(level)
    print("lvl " .. level)
    return level
  end,
}
