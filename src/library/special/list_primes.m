% P = list_primes (N)
%
% The first N (25) primes.
% >> disp (list_primes (4))
%    2   3   5   7
function p = list_primes (n = 25)
  if (! (isreal (n) && isscalar (n)))
    error ("list_primes: N must be a real scalar");
  end
  % Rosser's bound on the n-th prime.
  m = max (n, 6);
  p = primes (ceil (m * log (m * log (m))))(1:n);
end
