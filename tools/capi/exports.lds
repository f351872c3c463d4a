{
  global: derivcheck_*;
  local: *;
};
