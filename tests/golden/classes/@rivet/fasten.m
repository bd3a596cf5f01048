function who = fasten (~, ~)
  who = "rivet";
end
