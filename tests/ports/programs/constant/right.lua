local Hero = {}
Hero.__index = Hero
function Hero.new()
  return setmetatable({ steps = 0 }, Hero)
end
function Hero:walk()
  self.steps = self.steps + 1
end
function Hero:name()
  return "hero"
end
return {
  MAX_HP = 100,
  Hero = Hero,
  greet = function(level)
    print("level " .. level)
    return level
  end,
}
