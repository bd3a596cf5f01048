% Writes ex1data1.txt and ex1data2.txt into the current folder. The data is made up: it only has
% the shape of the tables in Andrew Ng's machine-learning course.

rand('state', 2027);
scatter_of = @(count) sum(rand(count, 4), 2) - 2;

population = 5 + 17 * rand(97, 1) .^ 3;
profit = 1.2 * population - 4 + 5 * scatter_of(97);
file = fopen('ex1data1.txt', 'w');
fprintf(file, '%.4f,%.4f\n', [population, profit]');
fclose(file);

area = round(850 + 3600 * rand(47, 1) .^ 2);
bedrooms = min(5, max(1, round(2 + area / 1700 + scatter_of(47))));
price = 100 * round(900 + 1.4 * area - 80 * bedrooms + 1100 * scatter_of(47));
file = fopen('ex1data2.txt', 'w');
fprintf(file, '%d,%d,%d\n', [area, bedrooms, price]');
fclose(file);
