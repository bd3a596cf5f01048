% class: loops; sizes: 60000 6000000
start = tic;
server.busy_until = 0; server.waited = 0; server.served = 0;
seed = 1; clock = 0;
for customer = 1:n
  seed = mod(seed * 16807, 2147483647);
  clock = clock - log(seed / 2147483647);
  seed = mod(seed * 16807, 2147483647);
  begins = max(clock, server.busy_until);
  server.waited = server.waited + begins - clock;
  server.busy_until = begins + 1.6 * seed / 2147483647;
  server.served = server.served + 1;
end
result = server.waited / server.served;
