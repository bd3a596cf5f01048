function count = count_queens(board, row)
  count = 0;
  if row > numel(board)
    count = 1;
    return;
  end
  for col = 1:numel(board)
    safe = true;
    for earlier = 1:row - 1
      if board(earlier) == col || abs(board(earlier) - col) == row - earlier
        safe = false;
        break;
      end
    end
    if safe
      board(row) = col;
      count = count + count_queens(board, row + 1);
    end
  end
end
