package sample

class LeakyActivity : AppCompatActivity() {
    private lateinit var title: TextView

    override fun onStart() {
        registerReceiver(receiver, filter) // want never-released
        EventBus.getDefault().register(this) // want never-released
        model.name.observeForever(observer) // want never-released
        sensors.registerListener(listener, sensor, 3) // want never-released
        Timer().scheduleAtFixedRate(task, 0, 1000) // want never-released
        val battery = registerReceiver(null, filter) // ok never-released
        current = this

        GlobalScope.launch { load() } // want unscoped-coroutine
        CoroutineScope(Dispatchers.IO).launch { load() } // want unscoped-coroutine
        lifecycleScope.launch { load() } // ok unscoped-coroutine

        lifecycleScope.launch(Dispatchers.IO) {
            binding.name.text = load() // want ui-off-main-thread
            title.setText("done") // want ui-off-main-thread
            Toast.makeText(context, "done", 0).show() // want ui-off-main-thread
            note.text = "saved" // ok ui-off-main-thread
            withContext(Dispatchers.Main) {
                binding.name.text = "done" // ok ui-off-main-thread
            }
        }
        thread {
            adapter.notifyDataSetChanged() // want ui-off-main-thread
            runOnUiThread { title.text = "done" } // ok ui-off-main-thread
        }
    }

    companion object {
        var current: LeakyActivity? = null // want outlived-context
        var weak: WeakReference<Activity>? = null // ok outlived-context
    }
}

object Holder {
    lateinit var banner: View // want outlived-context
    lateinit var screen: Context // want outlived-context
    lateinit var app: Context // ok outlived-context

    fun attach(activity: Activity) {
        screen = activity
        app = activity.applicationContext
    }
}

class ProfileViewModel(private val activity: Activity) : ViewModel() // want outlived-context

class ProfileAdapter(private val activity: Activity) // ok outlived-context
