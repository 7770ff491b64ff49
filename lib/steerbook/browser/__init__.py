"""The browser study: storefront, page driver, agent, policies and discovery."""
