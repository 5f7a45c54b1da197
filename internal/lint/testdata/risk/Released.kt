package sample

class TidyFragment : Fragment() {
    private val scope = CoroutineScope(Dispatchers.Main) // ok unscoped-coroutine

    override fun onStart() {
        requireContext().registerReceiver(receiver, filter) // ok never-released
        EventBus.getDefault().register(this) // ok never-released
        current = this
        // mig-ignore unscoped-coroutine: the upload must outlive the page
        GlobalScope.launch { upload() } // ok unscoped-coroutine
    }

    override fun onStop() {
        requireContext().unregisterReceiver(receiver)
        EventBus.getDefault().unregister(this)
        current = null
    }

    companion object {
        var current: TidyFragment? = null // ok outlived-context
    }
}

class App : Application() {
    override fun onCreate() {
        registerReceiver(receiver, filter) // ok never-released
    }
}
