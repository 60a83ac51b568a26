import type { StorybookConfig } from '@storybook/react-vite';
import { mergeConfig } from 'vite';

export default {
  framework: '@storybook/react-vite',
  stories: ['../stories/**/*.mdx', '../stories/**/*.stories.tsx'],
  addons: ['@storybook/addon-docs'],
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
  features: {
    actions: false,
    backgrounds: false,
    measure: false,
    outline: false,
    sidebarOnboardingChecklist: false,
  },
  typescript: {
    reactDocgen: 'react-docgen-typescript',
    reactDocgenTypescriptOptions: {
      include: ['src/**/*.tsx', 'src/react/*.ts'],
      shouldRemoveUndefinedFromOptional: true,
    },
  },
  // 'use client' means nothing here, and three alone passes the usual size.
  viteFinal: (config) =>
    mergeConfig(config, {
      build: { chunkSizeWarningLimit: 3000, rolldownOptions: { checks: { moduleLevelDirective: false } } },
    }),
} satisfies StorybookConfig;
