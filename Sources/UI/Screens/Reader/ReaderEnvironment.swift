extension Reader {
    /// What stays the same for a whole run.
    package struct Environment {
        let services: ScreenServices
        let routes: [Route]
        let isDemo: Bool

        package init(services: ScreenServices, routes: [Route], isDemo: Bool = false) {
            self.services = services
            self.routes = routes
            self.isDemo = isDemo
        }
    }
}
