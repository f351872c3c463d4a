#include "typecheck/evaluator/evaluator.h"

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "base/limits.h"
#include "catch2/catch_test_macros.hpp"
#include "typecheck/evaluator/request_cache.h"

namespace derivcheck {
namespace {

using Edges = std::vector<std::vector<size_t>>;

constexpr uint64_t GetFallback(EvaluationFailure failure) { return static_cast<uint64_t>(failure); }

// A request for each node of a graph. Its result is a hash of the results of its successors, so
// that any difference in evaluation shows.
template <CyclePolicy kPolicy = CyclePolicy::kConservativeResult>
struct GraphRequests {
  explicit GraphRequests(Edges edges) : successors(std::move(edges)) {}

  uint64_t Evaluate(size_t node) {
    const auto compute = [&] {
      ++compute_count;
      uint64_t hash = node + 100;
      for (const size_t successor : successors[node]) hash = hash * 1'000'003 + Evaluate(successor);
      return hash;
    };
    return cache.Get(node, compute, GetFallback);
  }

  Edges successors;
  Evaluator evaluator;
  RequestCache<size_t, uint64_t, kPolicy> cache{evaluator};
  size_t compute_count = 0;
};

// Node i has `out_degree` edges to node i - 1.
Edges MakeChain(size_t length, size_t out_degree = 1) {
  Edges edges(length);
  for (size_t i = 1; i < length; ++i) edges[i].assign(out_degree, i - 1);
  return edges;
}

TEST_CASE("An acyclic request is computed once") {
  GraphRequests requests(MakeChain(60, 2));
  const uint64_t result = requests.Evaluate(59);
  CHECK(requests.Evaluate(59) == result);
  requests.Evaluate(30);
  CHECK(requests.compute_count == 60);
  CHECK(requests.evaluator.provisional_read_count() == 0);
}

TEST_CASE("A request that is already active gets its fallback") {
  GraphRequests requests(Edges{{0}});
  CHECK(requests.Evaluate(0) == uint64_t{100} * 1'000'003 + GetFallback(EvaluationFailure::kCycle));
}

TEST_CASE("A result computed inside a cycle is not reused by a later root request") {
  const Edges edges = {{1}, {0}};
  GraphRequests requests(edges);
  requests.Evaluate(0);
  CHECK(requests.Evaluate(1) == GraphRequests(edges).Evaluate(1));
}

TEST_CASE("The root request of a cycle is cached") {
  GraphRequests requests(Edges{{1}, {0}});
  requests.Evaluate(0);
  requests.Evaluate(0);
  CHECK(requests.compute_count == 2);
}

TEST_CASE("A complete graph takes one computation for each node") {
  std::vector<size_t> nodes(50);
  std::iota(nodes.begin(), nodes.end(), 0);
  GraphRequests requests(Edges(nodes.size(), nodes));
  requests.Evaluate(0);
  CHECK(requests.compute_count == nodes.size());
}

TEST_CASE("The depth limit does not depend on cached results") {
  const auto limit = static_cast<size_t>(kMaxDependencyDepth);
  const Edges edges = MakeChain(limit + 50);
  GraphRequests ascending(edges);
  for (size_t node = 0; node < edges.size(); ++node) {
    CAPTURE(node);
    const uint64_t result = ascending.Evaluate(node);
    CHECK((result == GetFallback(EvaluationFailure::kDepthLimit)) == (node >= limit));
    CHECK(result == GraphRequests(edges).Evaluate(node));
  }
}

TEST_CASE("Exceeding the depth limit does not affect later requests") {
  const Edges edges = MakeChain(1000, 2);
  GraphRequests requests(edges);
  CHECK(requests.Evaluate(999) == GetFallback(EvaluationFailure::kDepthLimit));
  CHECK(requests.compute_count == static_cast<size_t>(kMaxDependencyDepth));
  CHECK(requests.Evaluate(300) == GraphRequests(edges).Evaluate(300));
}

TEST_CASE("The step limit does not depend on cached results") {
  using Requests = GraphRequests<CyclePolicy::kConservativeResultWithStepLimit>;
  const Edges edges = MakeChain(30, 2);
  Requests ascending(edges);
  for (size_t node = 0; node < edges.size(); ++node) {
    CAPTURE(node);
    const uint64_t result = ascending.Evaluate(node);
    const size_t step_count = (size_t{2} << node) - 1;
    CHECK((result == GetFallback(EvaluationFailure::kStepLimit)) == (step_count > kMaxQuerySteps));
    CHECK(result == Requests(edges).Evaluate(node));
  }
}

TEST_CASE("A placeholder request keeps its computed result when a dependency exceeds a limit") {
  GraphRequests chain(MakeChain(1000));
  RequestCache<int, uint64_t, CyclePolicy::kPlaceholderResult> outer(chain.evaluator);
  const auto evaluate_outer = [&] {
    return outer.Get(0, [&] { return chain.Evaluate(999) + 10; });
  };
  const auto evaluate_nested = [&] {
    return chain.evaluator.RunWithDepthLimit(evaluate_outer, GetFallback);
  };
  const uint64_t fallback = GetFallback(EvaluationFailure::kDepthLimit);
  CHECK(evaluate_nested() == fallback);
  CHECK(evaluate_outer() == fallback + 10);
  CHECK(evaluate_nested() == fallback);
}

TEST_CASE("Results on random graphs do not depend on the order of root requests") {
  for (uint32_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Edges edges(2 + random() % 20);
    for (std::vector<size_t>& successors : edges) {
      for (size_t count = random() % 3; count > 0; --count) {
        successors.push_back(random() % edges.size());
      }
    }
    GraphRequests shared(edges);
    for (size_t i = 0; i < 2 * edges.size(); ++i) {
      const size_t node = random() % edges.size();
      REQUIRE(shared.Evaluate(node) == GraphRequests(edges).Evaluate(node));
    }
  }
}

}  // namespace
}  // namespace derivcheck
