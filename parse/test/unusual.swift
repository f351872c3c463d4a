// Unusual syntax that the compiler parses. It is not meant to type-check.

import _Differentiation
@preconcurrency @_spi(A) internal import struct Foundation.Date
@_exported import Foundation; import Glibc
prefix operator √; postfix operator °; infix operator .*. : MultiplicationPrecedence
infix operator /=/
prefix func √ (x: Double) -> Double { x }
func /=/ (a: Int, b: Int) -> Int { a }
func .*.<T>(a: T, b: T) -> T { a /=/ b }
func ... (a: S, b: S) {}
func ?? (a: S, b: S) {}
func <<<T>(a: T, b: S) {}
func < <T>(a: T, b: S) {}
func >(a: S, b: S) -> Bool {true}
func / (a: S, b: S) -> S { a }
struct S : ~Copyable, Sendable {
  static func /(a: S, b: S) -> S { a/b }
  static func /= (a: inout S, b: S) { a = a / b }
  var a = 1 {
    didSet { }
  }
  var b: Int = 0
  {
    willSet { }
  }
  var c: (Int) -> Int = { $0 }, d: [Int: (Int, Int)] = [:]
  let e = Dictionary<String, Array<(Int, Int)>>()
  let f = \S.a
  let g = \S.[0]
  let h = \.self as KeyPath<S, S>
  let i = x is Foo<A, B>, j = 3
  let k = a ? b : c
  let l = try! foo()
  let m = try? await foo()
  let n = -1
  static let o: Self = .init()
  static let p = #line
  let q = #selector(a.b(_:))
  let r = 1...
  let s = ...5
  let t = [Int].self
  let u = Optional<Int>.none
  let v = x as? Int ?? 0
  let w = x as Int?
  let x = a.b!
  let y = switch a { case 1: 2; default: 3 }
  weak var z: (any P)?
  unowned(unsafe) var aa: C
  unowned let ab: C
  weak let ac: C?
  lazy var ad = { () -> Int in 1 }()
  @W var ae = 1
  @W(a: 1) @X.Y private var af
  @W<Int> var ag: Int
  var ah = a
    as Int
  var ai = a as
    Int
  var aj = a.default
  var ak = a.if
  var al = Foo.init
  var am = x.0.1
  var an = foo(a:b:)
  var open = 1
  var optional: Int
  var prefix = prefix
  var actor: A
  var macro: A
  var ao = final
  var ap = 1
  var `var`: Int, `self`: Int
  var aq = /a"b/
  var ar = #/a/b/#
  var at = x ? .a : .b
  var au = consume x
  var av = unsafe x
  var aw = repeat each x
  var ax = a
    ?? b
  var ay = a &&
    !b
  var az = ((Int) -> Int).self
  var ba: any P & Q = R()
  var bb: Int? = nil
  var bc: Array<Int>=[]
  var bd: [_] = [1]
  var be: any P.Type
  var bf: (any P).Type?
  var bg: @Sendable @MainActor (sending Int) async throws(any Error) -> sending Int
  var bh = { @MainActor [weak self] (a: Int) async throws -> Int in 1 }
  __consuming func a() {}
  consuming func b() {}
  borrowing func c() {}
  mutating
  func d() {}
  nonisolated(nonsending) func e() async {}
  @concurrent nonisolated func f() async {}
  func g(_: Int, _ _: Int, `in` x: Int, isolation: isolated (any Actor)? = #isolation) {}
  func h(a: Int = 1 , b: (Int, Int) -> Bool = (<)) {}
  func i<each T>(_ x: repeat each T) -> (repeat each T) where repeat each T: P {}
  func j<T>(x: T) -> some P where T: Q, T.A==Int, T : ~Copyable {}
  func k()
    async
    throws
    -> Int
  {}
  func async() async {}
  func l(x: _const Int, y: __shared Int, z: inout sending Int, f: @escaping @autoclosure () -> Int) {}
  func m(_ x: Int...) {}
  func n(_ x: [Int]..., y: Int?...) {}
  init!(a: Int) {}
  init<T>(b: T) async throws where T: P {}
  static subscript<T>(a: T = 1, b b: Int) -> T where T: P { get throws(E) { a } }
  subscript(dynamicMember x: String) -> Int { unsafeAddress { p } unsafeMutableAddress { p } }
  var bi: Int { get { 1 } set { } }
  var bj: Int { @available(*, deprecated) get { 1 } @_transparent set(v) { } }
  var bk: Int { mutating get { 1 } }
  var bl: Int { @W var x = 1; return x }
  var bm: Int { lazy var x = 1; return x }
  var bn: Int { prefix + 1 }
  var bo: Int { `get` }
  var bp: Int { self.get() }
  @available(macOS 10.15, iOS 13, *)
  @backDeployed(before: macOS 14)
  @_specialize(exported: true, where T == Int)
  @_semantics("a.b") @_effects(readnone) @objc(a:b:) @_dynamicReplacement(for: a())
  @_documentation(visibility: internal)
  @discardableResult func o() {}
  @_implements(P, A) typealias B = Int
  @frozen indirect enum E<T> where T: P { case a(T), b; @available(*, deprecated) case c = "x"; case `case`, some(Int), open, any }
  ;
  #if os(Linux) && (swift(>=5.9) || canImport(A.B))
  @inlinable
  #else
  @usableFromInline
  #endif
  func p() {}
  #sourceLocation(file: "a", line: 1)
  func q() {}
  #sourceLocation()
  deinit {}
}
protocol P<A, B>: AnyObject where A: Q { associatedtype A = Int; associatedtype B: ~Copyable
  init(); init?(a: Int)
  static var a: Int { get }
  @objc optional func b()
  subscript(a: Int) -> Int { mutating get nonmutating set }
  var c: Int { get async }
  func d() async
  var e: Int { get throws(E) }
  static func == (a: Self, b: Self) -> Bool
}
final class C: nonisolated P, @MainActor Q, @preconcurrency R { required convenience init() {}; override class var a: Int { 1 }; class final func b() {}; class subscript(a: Int) -> Int { 1 }; dynamic open class func c() {} }
extension Array<Int>: P {}
extension Int?: P {}
extension Swift::Int where Self == Int {}
nonisolated extension S {}
@freestanding(expression) public macro m<T>(_ a: T) -> (T, String) = #externalMacro(module: "A", type: "B")
@attached(member, names: named(init), arbitrary) macro N() = A.B
async let a = f()
outer: for try await x in y where x > 1 { continue outer }
if let a, case .b(let c) = d, #available(macOS 10, *) { } else if var e = f { }
repeat { } while x
do throws(E) { } catch let e as E { } catch { }
switch x { case let .a(b) where b: break; @unknown default: break }
let (ca, cb): (Int, Int), cc = 1
let _ = 1, _: Int = 2
var cd: Int { 1 }
typealias T1 = (inout Int, _ a: Int) throws -> ()
typealias T2 = [3 of [2 of Int]]
typealias T3 = InlineArray<3, Int>
typealias T4 = any ~Copyable
typealias T5 = @convention(c, cType: "int (*)(int)") (Int32) -> Int32
typealias T6 = any (P & Q)
typealias T7 = A.Protocol
typealias T8 = Foo<Int>.Type.Type
typealias T9 = A
  .B
  & C
typealias TA = @isolated(any) () -> ()
typealias TB = Foo<some P, any Q>
