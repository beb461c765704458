// The service worker. Its one job is to let the toolbar's button open the side panel.
chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
