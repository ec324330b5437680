/// Overrules the classes that sound like clutter but hold this page's article, as a page builder's `widget` does.
enum MisleadingNames {
    /// An amount of prose, and how much of it belongs to the article's opening.
    private struct Share {
        var prose: Int = 0
        var opening: Int = 0
    }

    /// The length of the prose after the headline that counts as the article's opening.
    private static let openingLength: Int = 400
    private static let longestSidebar: Int = 3000

    /// - Parameters:
    ///   - regions: All of the page's regions, in document order.
    ///   - headline: The heading that holds the title. No name on an element around it counts.
    static func overrule(in regions: [Region], headline: Region?) {
        ignore(Set(headline?.ancestors.flatMap(\.suspectNames) ?? []), in: regions)
        ignore(dominantNames(in: regions, after: headline?.position ?? 0), in: regions)
    }

    /// The names that hold most of the page's prose. A sidebar may do that beside a short post, but it is neither
    /// long nor at the opening.
    private static func dominantNames(in regions: [Region], after start: Int) -> Set<String> {
        var total = Share()
        // Running totals, indexed by `Region.position`, give the share of any region by one subtraction.
        var totals = [total]
        var certainClutter: Region?
        for region in regions {
            let holdsStart = (region.position..<region.end).contains(start)
            if certainClutter?.contains(region) != true, isCertainClutter(region), !holdsStart {
                certainClutter = region
            }
            let prose = certainClutter?.contains(region) == true ? 0 : region.ownProse
            total.prose += prose
            total.opening = min(openingLength, total.opening + (region.position > start ? prose : 0))
            totals.append(total)
        }

        var shares: [String: Share] = [:]
        var lastCounted: [String: Region] = [:]
        for region in regions {
            for name in region.suspectNames where lastCounted[name]?.contains(region) != true {
                lastCounted[name] = region
                shares[name, default: Share()].prose += totals[region.end].prose - totals[region.position].prose
                shares[name, default: Share()].opening += totals[region.end].opening - totals[region.position].opening
            }
        }
        let majorities = shares.filter { $0.value.prose * 2 > total.prose }
        return Set(majorities.filter { $0.value.opening * 2 > openingLength || $0.value.prose > longestSidebar }.keys)
    }

    /// Comments and notices can outweigh any article, and a tag such as `nav` is no mere name.
    private static func isCertainClutter(_ region: Region) -> Bool {
        region.label == .clutter ? region.suspectNames.isEmpty : [.comments, .consent].contains(region.label)
    }

    /// A name is cut from its variants too, so that `widget-image` is harmless and `widget-share` is still clutter.
    private static func ignore(_ names: Set<String>, in regions: [Region]) {
        guard !names.isEmpty else { return }
        for region in regions {
            region.relabel { name in
                let ends = name.indices.filter { name[$0] == "-" || name[$0] == "_" } + [name.endIndex]
                let end = ends.last { names.contains(String(name[..<$0])) }
                return end.map { String(name[$0...]) } ?? name
            }
        }
    }
}
