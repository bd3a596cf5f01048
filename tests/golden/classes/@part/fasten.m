function who = fasten (~, ~)
  who = "part";
end
