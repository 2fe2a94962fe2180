local Wallet = {}
Wallet.__index = Wallet
function Wallet.new()
  return setmetatable({ gold = 0 }, Wallet)
end
function Wallet:earn(n)
  self.gold = self.gold - n
  return self.gold
end
return {
  Walet = Wallet,
  double = function(n)
    return n * 2
  end,
}
