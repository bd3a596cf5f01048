% class: loops; sizes: 200000 20000000
start = tic;
prime = true(1, n); found = [];
for p = 2:n
  if prime(p)
    found(end + 1) = p;
    for multiple = p * p:p:n
      prime(multiple) = false;
    end
  end
end
result = sum(found);
