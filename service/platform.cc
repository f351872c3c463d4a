#include "service/platform.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "ast/conditions.h"
#include "stdlib/library.h"

namespace derivcheck {
namespace {

struct PlatformModules {
  std::string_view systems;  // "Apple" represents all of Apple's.
  std::string_view modules;
};

constexpr PlatformModules kPlatformModules[] = {
    {"Linux FreeBSD OpenBSD", "Glibc"},
    {"Android", "Android Bionic"},
    {"WASI", "WASILibc"},
    {"Windows", "ucrt CRT WinSDK"},
    // It comes only with the SDK for static linking.
    {"", "Musl"},
    {"Apple",
     "Accelerate Accessibility AppIntents AuthenticationServices AVFAudio AVFoundation AVKit "
     "Charts "
     "CloudKit Combine CommonCrypto Compression CoreAudio CoreBluetooth CoreData CoreFoundation "
     "CoreGraphics CoreLocation CoreMedia CoreML CoreServices CoreText CoreTransferable CoreVideo "
     "CryptoKit Darwin DeveloperToolsSupport GameKit ImageIO Intents MachO MapKit MediaPlayer "
     "MusicKit NaturalLanguage Network ObjectiveC os OSLog QuartzCore SceneKit Security simd "
     "SoundAnalysis Spatial SpriteKit SQLite3 StoreKit SwiftData SwiftUI System TabularData TipKit "
     "UniformTypeIdentifiers UserNotifications zlib"},
    {"macOS iOS tvOS visionOS",
     "AudioToolbox CFNetwork CoreHaptics CoreImage CreateML CreateMLComponents GameController "
     "GameplayKit IOSurface JavaScriptCore Metal MetalKit MetalPerformanceShaders "
     "MetalPerformanceShadersGraph ModelIO MultipeerConnectivity Photos RealityKit "
     "SystemConfiguration VideoToolbox Vision"},
    {"macOS iOS watchOS visionOS",
     "Contacts CoreMotion EventKit HealthKit LocalAuthentication WidgetKit"},
    {"macOS iOS visionOS", "PDFKit PencilKit QuickLook SafariServices Speech WebKit"},
    {"macOS iOS tvOS", "GLKit MLCompute"},
    {"iOS tvOS watchOS visionOS", "UIKit"},
    {"iOS visionOS", "ARKit"},
    {"macOS", "AppKit ApplicationServices Carbon Cocoa IOKit OpenCL OpenGL XPC"},
    {"watchOS", "WatchKit"},
};

bool ContainsWord(std::string_view words, std::string_view word) {
  const auto split = absl::StrSplit(words, ' ');
  return std::find(split.begin(), split.end(), word) != split.end();
}

}  // namespace

std::optional<bool> IsPlatformModule(std::string_view os, std::string_view module) {
  for (const PlatformModules& entry : kPlatformModules) {
    if (!ContainsWord(entry.modules, module)) continue;
    return entry.systems == "Apple" ? IsAppleOs(os) : ContainsWord(entry.systems, os);
  }
  if (stdlib::FindModule(module) == nullptr) return std::nullopt;
  // Apple's Foundation is a single module.
  return !(IsAppleOs(os) && module.starts_with("Foundation") && module != "Foundation");
}

}  // namespace derivcheck
