function text = num2str (b)
  text = ["M", num2str(b.thread)];
end
