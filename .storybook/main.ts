import type { StorybookConfig } from '@storybook/react-vite';
import { mergeConfig } from 'vite';
import { apps, reference } from './plugins.js';

export default {
  framework: '@storybook/react-vite',
  stories: ['../stories/**/*.mdx', '../stories/**/*.stories.tsx'],
  addons: ['@storybook/addon-docs'],
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
  features: {
    actions: false,
    backgrounds: false,
    experimentalSearchDocsHeadings: true,
    measure: false,
    outline: false,
    sidebarOnboardingChecklist: false,
  },
  // The Reference pages read the types themselves.
  typescript: { reactDocgen: false },
  viteFinal: (config) =>
    mergeConfig(config, {
      plugins: [apps(), reference()],
      // 'use client' means nothing here, and three alone passes the usual size.
      build: { chunkSizeWarningLimit: 3000, rolldownOptions: { checks: { moduleLevelDirective: false } } },
    }),
} satisfies StorybookConfig;
