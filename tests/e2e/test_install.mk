# It installs the flavour "strict", whose objects lint needs too. All that is left to it is linking.
$(OUT)/asan/tests/e2e/test_install.run: | $(call products,$(OUT)/strict)
